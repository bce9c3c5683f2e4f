import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

import tabletop.core.tokens
from carrom.rules.names import searchable


def separate_take_backs_from_rematches(
    apps: StateApps, schema_editor: BaseDatabaseSchemaEditor
) -> None:
    games = apps.get_model("carrom", "Game").objects
    no_offer = {"rematch_offer": "", "rematch_offered_by": None}
    games.filter(rematch_offer="take-back").update(take_back_asked=True, **no_offer)
    declined = games.filter(rematch_offer="take-back declined")
    declined.update(final_turns=models.F("turn_count"), **no_offer)


def fill_search_names(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    seats = apps.get_model("carrom", "Seat").objects
    seats.update(search_name=models.F("name"))  # So that each name below is found by an index.
    for name, number in list(seats.order_by().values_list("name", "number").distinct()):
        shown = name or f"Player {number}"
        seats.filter(search_name=name, number=number).update(search_name=searchable(shown))
    # PostgreSQL alters no table that has checks pending, and a restore is one transaction.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("carrom", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat_number", models.PositiveSmallIntegerField()),
                ("points", models.PositiveSmallIntegerField(null=True)),
                ("score_for", models.IntegerField(default=0)),
                ("score_against", models.IntegerField(default=0)),
                ("fouls", models.PositiveIntegerField(default=0)),
                ("reds", models.PositiveIntegerField(default=0)),
                ("best_run", models.PositiveIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Attendance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("has_left", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "link",
                    models.CharField(
                        default=tabletop.core.tokens.new_token, max_length=26, unique=True
                    ),
                ),
                ("owner", models.CharField(blank=True, db_index=True, max_length=64)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                (
                    "updated_at",
                    models.DateTimeField(
                        db_index=True,
                        default=django.utils.timezone.now,
                        verbose_name="last changed",
                    ),
                ),
                ("is_example", models.BooleanField(default=False, verbose_name="example")),
                (
                    "size",
                    models.PositiveBigIntegerField(
                        db_index=True, default=0, verbose_name="bytes uploaded"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("name", models.CharField(blank=True, max_length=60)),
                ("search_name", models.TextField(blank=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Evening",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("held_on", models.DateField(default=django.utils.timezone.localdate)),
                ("boards", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("black", models.PositiveSmallIntegerField(verbose_name="black coins")),
                ("red", models.PositiveSmallIntegerField(verbose_name="red coins")),
                ("house_rule", models.BooleanField()),
                ("on_screen", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="Fixture",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="fixture",
                        serialize=False,
                        to="carrom.game",
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("board", models.PositiveSmallIntegerField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=30)),
                ("search_name", models.TextField(db_index=True)),
                ("is_retired", models.BooleanField(default=False, verbose_name="retired")),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RenameField(
            model_name="game",
            old_name="offered_by",
            new_name="rematch_offered_by",
        ),
        migrations.RenameField(model_name="game", old_name="offer", new_name="rematch_offer"),
        migrations.AddField(
            model_name="game",
            name="final_turns",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="is_walkover",
            field=models.BooleanField(default=False, verbose_name="walkover"),
        ),
        migrations.AlterField(
            model_name="game",
            name="rematch_offer",
            field=models.CharField(
                blank=True,
                choices=[("rematch", "Open"), ("rematch declined", "Declined")],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="take_back_asked",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="search_name",
            field=models.TextField(default=""),
        ),
        migrations.AlterField(
            model_name="game",
            name="state",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting for a player"),
                    ("playing", "In play"),
                    ("finished", "Finished"),
                    ("void", "Void"),
                ],
                max_length=8,
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["search_name", "number", "game"], name="carrom_seat_name"),
        ),
        migrations.AddIndex(
            model_name="turn",
            index=models.Index(fields=["played_at", "foul"], name="carrom_turn_played_at"),
        ),
        migrations.AddField(
            model_name="appearance",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="appearances",
                to="carrom.game",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="club",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to="carrom.club",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["club", "played_on"], name="carrom_game_club"),
        ),
        migrations.AddField(
            model_name="evening",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="evenings",
                to="carrom.club",
            ),
        ),
        migrations.AddField(
            model_name="attendance",
            name="evening",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="attendances",
                to="carrom.evening",
            ),
        ),
        migrations.AddField(
            model_name="fixture",
            name="evening",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="fixtures",
                to="carrom.evening",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="players",
                to="carrom.club",
            ),
        ),
        migrations.AddField(
            model_name="attendance",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="attendances",
                to="carrom.player",
            ),
        ),
        migrations.AddField(
            model_name="appearance",
            name="opponent",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="carrom.player"
            ),
        ),
        migrations.AddField(
            model_name="appearance",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="appearances",
                to="carrom.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="evening",
            constraint=models.UniqueConstraint(fields=("club", "number"), name="evening_numbered"),
        ),
        migrations.AddConstraint(
            model_name="attendance",
            constraint=models.UniqueConstraint(fields=("evening", "player"), name="comes_once"),
        ),
        migrations.AddIndex(
            model_name="appearance",
            index=models.Index(
                fields=[
                    "player",
                    "opponent",
                    "points",
                    "score_for",
                    "score_against",
                    "fouls",
                    "reds",
                    "best_run",
                ],
                name="carrom_appearance_totals",
            ),
        ),
        migrations.AddConstraint(
            model_name="appearance",
            constraint=models.UniqueConstraint(
                fields=("player", "game", "seat_number"), name="appears_once"
            ),
        ),
        migrations.RunPython(separate_take_backs_from_rematches, migrations.RunPython.noop),
        migrations.RunPython(fill_search_names, migrations.RunPython.noop),
    ]
