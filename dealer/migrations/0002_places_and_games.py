from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.models import Value
from django.db.models.functions import Cast, Concat

import dealer.models.choices
import dealer.models.sessions
import tabletop.core.tokens


def convert_tables(apps: Any, schema_editor: Any) -> None:
    for table in apps.get_model("dealer", "DealingSession").objects.iterator():
        table.stored_state = state_of(table)
        table.dealer_key = tabletop.core.tokens.new_token()
        table.unseated = dict.fromkeys(table.unseated, 0)  # Which seat they left was not kept.
        table.save()
        name_the_sitters(table)
    give_moves_their_places(apps.get_model("dealer", "Event").objects)


def state_of(table: Any) -> dict[str, Any]:
    hands = dict(enumerate(table.hands.split("/"), start=1))
    places = {"deck": table.deck, "pile": table.pile}
    places |= {f"hand-{seat}": hand for seat, hand in hands.items()}
    is_dealt = table.rounds.filter(finished_at=None, hand_size__gt=0).exists()
    return {
        "places": {place: cards for place, cards in places.items() if cards},
        "is_shuffled": table.is_shuffled,
        "shown": table.shown,
        "played_by": {},
        "dealt_in": [seat for seat, hand in hands.items() if hand or is_dealt],
        "folded": [],
        "passed": [],
        "button": 0,
        "turn": 0,
        "showdown": [],
    }


def name_the_sitters(table: Any) -> None:
    """A round named only the last holder of each seat. The log knows who came and went."""
    if not table.is_private:
        table.rounds.update(sitters=models.F("names"))
        return
    sitters = [""] * table.seats.count()
    at_shuffle: dict[int, list[str]] = {}
    with_hand: dict[int, list[str]] = {}
    events = table.events.filter(kind__in=["join", "vacate", "shuffle", "deal"])
    for event in events.order_by("version", "pk"):
        number, seat = event.round_number, event.seat - 1
        if event.kind == "shuffle":
            at_shuffle[number] = list(sitters)
        elif event.kind == "deal":
            with_hand[number] = list(sitters)
        elif event.kind == "vacate":
            sitters[seat] = ""
        else:
            sitters[seat] = event.name
            if event.count and number in with_hand and not with_hand[number][seat]:
                with_hand[number][seat] = event.name
    for number, names in at_shuffle.items():
        table.rounds.filter(number=number).update(sitters=names, names=with_hand.get(number, names))


def give_moves_their_places(events: Any) -> None:
    own, other = (
        Concat(Value("hand-"), Cast(seat, models.CharField())) for seat in ("seat", "target")
    )
    for kind, source, destination in [
        ("draw", "deck", own),
        ("play", own, "pile"),
        ("take", "pile", own),
        ("gather", "pile", own),
        ("pass", own, other),
        ("show", own, "shown"),
        ("turn-up", "deck", "pile"),
    ]:
        events.filter(kind=kind).update(source=source, destination=destination)


class Migration(migrations.Migration):
    dependencies = [
        ("dealer", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="dealingsession",
            name="dealer_key",
            field=models.CharField(default=tabletop.core.tokens.new_token, max_length=26),
        ),
        migrations.AddField(
            model_name="dealingsession",
            name="game_key",
            field=models.CharField(
                choices=dealer.models.choices.game_names,
                default="any",
                max_length=20,
                verbose_name="game",
            ),
        ),
        migrations.AddField(
            model_name="dealingsession",
            name="has_trick",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="dealingsession",
            name="hides_hands",
            field=models.BooleanField(default=False, verbose_name="hands stay hidden"),
        ),
        migrations.AddField(
            model_name="dealingsession",
            name="jokers",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="dealingsession",
            name="last_button",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="dealingsession",
            name="lowest",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AddField(
            model_name="dealingsession",
            name="packs",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="dealingsession",
            name="scores",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="dealingsession",
            name="stored_state",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="event",
            name="dealer_name",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="event",
            name="destination",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="event",
            name="had_shown_cards",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="source",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="event",
            name="undoes",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="undone_by",
                to="dealer.event",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="button",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="round",
            name="dealt_to",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="round",
            name="game_key",
            field=models.CharField(
                choices=dealer.models.choices.game_names,
                default="any",
                max_length=20,
                verbose_name="game",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="has_trick",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="hides_hands",
            field=models.BooleanField(default=False, verbose_name="hands stay hidden"),
        ),
        migrations.AddField(
            model_name="round",
            name="jokers",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="round",
            name="lowest",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AddField(
            model_name="round",
            name="packs",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="round",
            name="reshuffles",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="round",
            name="revealed_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="revealed"),
        ),
        migrations.AddField(
            model_name="round",
            name="sitters",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="dealingsession",
            name="hand_size",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="dealingsession",
            name="unseated",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AlterField(
            model_name="event",
            name="cards",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="event",
            name="words",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="round",
            name="deck",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="dealingsession",
            name="next_seed",
            field=models.CharField(default=dealer.models.sessions.new_seed, max_length=256),
        ),
        migrations.AlterField(
            model_name="round",
            name="seed",
            field=models.CharField(max_length=256),
        ),
        migrations.RunPython(convert_tables),
        migrations.RemoveField(
            model_name="dealingsession",
            name="deck",
        ),
        migrations.RemoveField(
            model_name="dealingsession",
            name="hands",
        ),
        migrations.RemoveField(
            model_name="dealingsession",
            name="is_shuffled",
        ),
        migrations.RemoveField(
            model_name="dealingsession",
            name="pile",
        ),
        migrations.RemoveField(
            model_name="dealingsession",
            name="shown",
        ),
    ]
