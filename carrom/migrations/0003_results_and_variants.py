import django.db.models.deletion
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import F, Q
from django.db.models.functions import JSONArray, JSONObject

OFFERS = [("open", "Open"), ("declined", "Declined")]
KINDS = [
    ("resignation", "Resignation"),
    ("walkover", "Walkover"),
    ("entered", "Entered result"),
    ("time", "Time called"),
    ("corrected", "Corrected result"),
    ("void", "Void"),
]
OUTCOMES = list(
    enumerate(
        ["Forfeit", "Strike", "Multistrike", "Red strike", "Striker strike", "Defunct coin", "None"]
    )
)
POINTS_HELP = "For the outcome or board, before penalties."
GATHERED_COLUMNS = ["black", "red", "misses_1", "misses_2", "fouls_1", "fouls_2"]


def gather_positions(apps: StateApps) -> None:
    standings = (JSONArray(f"score_{n}", f"misses_{n}", f"fouls_{n}") for n in (1, 2))
    position = JSONObject(coins=JSONArray("black", "red"), standings=JSONArray(*standings))
    apps.get_model("carrom", "Game").objects.update(position=position)


def carry_over_offers(apps: StateApps) -> None:
    games = apps.get_model("carrom", "Game").objects
    games.filter(turn_count__gt=0, computer_level=None).update(last_player=3 - F("to_play"))
    has_shot = Q(turn_count__gt=1) | Q(turn_count=1, first=1)
    games.filter(has_shot).exclude(computer_level=None).update(last_player=1)

    asked_by = {"take_back_asked_by": F("last_player")}
    declined = games.filter(turn_count__gt=0, turn_count=F("settled_turns"), resigned=None)
    # A later turn, since taken back, made the refusal old news.
    declined = declined.filter(rematch=None).exclude(turns__number__gt=F("turn_count"))
    declined.update(take_back_offer="declined", **asked_by)
    games.filter(take_back_asked=True).update(take_back_offer="open", **asked_by)
    games.filter(rematch_offer="rematch").update(rematch_offer="open")
    games.filter(rematch_offer="rematch declined").update(rematch_offer="declined")


def write_decisions(apps: StateApps) -> None:
    games, model = apps.get_model("carrom", "Game").objects, apps.get_model("carrom", "Decision")
    rows = []
    for game in games.filter(Q(resigned__isnull=False) | Q(state="void")).iterator():
        is_void = game.state == "void"
        row = {"game_id": game.pk, "decided_at": game.updated_at}
        row |= {"score_1": game.score_1, "score_2": game.score_2}
        if game.resigned:
            kind, result = "walkover" if game.is_walkover else "resignation", 3 - game.resigned
            rows.append(model(kind=kind, result=result, version=game.version - is_void, **row))
        if is_void:
            rows.append(model(kind="void", version=game.version, **row))
    model.objects.bulk_create(rows, batch_size=1000)
    games.exclude(resigned=None).update(decided_by="resignation")
    games.filter(is_walkover=True).update(decided_by="walkover")
    games.filter(state="void").update(decided_by="void")


def reshape_games(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    gather_positions(apps)
    carry_over_offers(apps)
    write_decisions(apps)
    # PostgreSQL alters no table that has checks pending, and a restore is one transaction.
    schema_editor.connection.check_constraints()


def small_number() -> "models.PositiveSmallIntegerField[int | None, int | None]":
    return models.PositiveSmallIntegerField(blank=True, null=True)


class Migration(migrations.Migration):
    dependencies = [("carrom", "0002_clubs")]

    operations = [
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="carrom.game",
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("kind", models.CharField(choices=KINDS, max_length=11)),
                (
                    "result",
                    models.CharField(
                        blank=True,
                        choices=[("1", "Player 1 won"), ("2", "Player 2 won"), ("draw", "Draw")],
                        max_length=4,
                    ),
                ),
                ("score_1", models.IntegerField()),
                ("score_2", models.IntegerField()),
                ("decided_at", models.DateTimeField(verbose_name="decided")),
            ],
            options={
                "ordering": ["version"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "version"), name="one_decision_a_version"
                    )
                ],
            },
        ),
        migrations.RenameField("game", "final_turns", "settled_turns"),
        migrations.AddField(
            "game", "decided_by", models.CharField(blank=True, choices=KINDS, max_length=11)
        ),
        migrations.AddField("game", "last_player", small_number()),
        migrations.AddField("game", "max_boards", small_number()),
        migrations.AddField("game", "position", models.JSONField(default=dict)),
        migrations.AddField("game", "snapshot", models.JSONField(blank=True, null=True)),
        migrations.AddField("game", "take_back_asked_by", small_number()),
        migrations.AddField(
            "game", "take_back_offer", models.CharField(blank=True, choices=OFFERS, max_length=8)
        ),
        migrations.AddField(
            "game",
            "variant",
            models.CharField(
                choices=[("clean-strike", "Clean Strike"), ("classic", "Classic")],
                default="clean-strike",
                max_length=12,
                verbose_name="rules",
            ),
        ),
        migrations.RunPython(reshape_games, migrations.RunPython.noop),
        *(
            migrations.RemoveField("game", name)
            for name in (*GATHERED_COLUMNS, "resigned", "is_walkover", "take_back_asked")
        ),
        migrations.AlterField(
            "game", "black_at_start", models.PositiveSmallIntegerField(default=0)
        ),
        migrations.AlterField("game", "red_at_start", models.PositiveSmallIntegerField(default=0)),
        migrations.AlterField("game", "house_rule", models.BooleanField(default=False)),
        migrations.AlterField(
            "game", "rematch_offer", models.CharField(blank=True, choices=OFFERS, max_length=20)
        ),
        migrations.AddIndex(
            "game", models.Index(fields=["variant", "played_on"], name="carrom_game_variant")
        ),
        migrations.AddField("turn", "facts", models.JSONField(blank=True, null=True)),
        migrations.AddField("turn", "board", small_number()),
        migrations.AddField("turn", "board_winner", small_number()),
        migrations.AlterField(
            "turn", "outcome", models.PositiveSmallIntegerField(choices=OUTCOMES, null=True)
        ),
        migrations.AddIndex(
            "turn",
            models.Index(
                condition=Q(board_winner__isnull=False),
                fields=["game", "version"],
                name="carrom_turn_board",
            ),
        ),
        migrations.CreateModel(
            name="Board",
            fields=[],
            options={"proxy": True, "indexes": [], "constraints": []},
            bases=("carrom.turn",),
        ),
        # The database knows nothing of these, and SQLite would copy every turn for each.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "turn", "red", models.BooleanField("defunct coin was red", default=False)
                ),
                migrations.AlterField("turn", "miss_penalty", models.BooleanField(default=False)),
                migrations.AlterField("turn", "foul_penalty", models.BooleanField(default=False)),
                migrations.AlterField(
                    "turn", "black_left", models.PositiveSmallIntegerField(default=0)
                ),
                migrations.AlterField(
                    "turn", "red_left", models.PositiveSmallIntegerField(default=0)
                ),
                migrations.AlterField(
                    "turn", "points", models.SmallIntegerField(help_text=POINTS_HELP)
                ),
            ]
        ),
    ]
