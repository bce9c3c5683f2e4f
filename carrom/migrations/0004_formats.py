from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Count, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Coalesce


def add_up_totals(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    appearances = apps.get_model("carrom", "Appearance").objects
    # Until now, a game that gave no score gave 0.
    appearances.filter(best_run=None).update(score_for=None, score_against=None)
    theirs = appearances.filter(player=OuterRef("pk")).values("player")

    def total(aggregate: models.Aggregate) -> Coalesce:
        return Coalesce(Subquery(theirs.annotate(total=aggregate).values("total")), 0)

    apps.get_model("carrom", "Player").objects.update(
        won=total(Count("pk", filter=Q(points=2))),
        drawn=total(Count("pk", filter=Q(points=1))),
        lost=total(Count("pk", filter=Q(points=0))),
        score_for=total(Sum("score_for")),
        score_against=total(Sum("score_against")),
    )


class Migration(migrations.Migration):
    dependencies = [
        ("carrom", "0003_results_and_variants"),
    ]

    operations = [
        migrations.AddField(
            "attendance", "bye_round", models.PositiveSmallIntegerField(blank=True, null=True)
        ),
        migrations.AddField(
            "evening",
            "format_name",
            models.CharField(
                choices=[
                    ("round-robin", "Round robin"),
                    ("swiss", "Swiss"),
                    ("knockout", "Knockout"),
                ],
                default="round-robin",
                max_length=11,
                verbose_name="format",
            ),
        ),
        migrations.AddField(
            "evening",
            "max_boards",
            models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="boards a game"),
        ),
        migrations.AddField(
            "evening", "rounds", models.PositiveSmallIntegerField(blank=True, null=True)
        ),
        migrations.AddField(
            "evening",
            "variant",
            models.CharField(
                choices=[("clean-strike", "Clean Strike"), ("classic", "Classic")],
                default="clean-strike",
                max_length=12,
                verbose_name="rules",
            ),
        ),
        migrations.AddField("player", "drawn", models.PositiveIntegerField(default=0)),
        migrations.AddField("player", "lost", models.PositiveIntegerField(default=0)),
        migrations.AddField("player", "score_against", models.IntegerField(default=0)),
        migrations.AddField("player", "score_for", models.IntegerField(default=0)),
        migrations.AddField("player", "won", models.PositiveIntegerField(default=0)),
        migrations.AlterField("appearance", "score_against", models.IntegerField(null=True)),
        migrations.AlterField("appearance", "score_for", models.IntegerField(null=True)),
        migrations.AlterField(
            "evening",
            "black",
            models.PositiveSmallIntegerField(default=9, verbose_name="black coins"),
        ),
        migrations.AlterField("evening", "house_rule", models.BooleanField(default=True)),
        migrations.AlterField("evening", "on_screen", models.BooleanField(default=False)),
        migrations.AlterField(
            "evening", "red", models.PositiveSmallIntegerField(default=1, verbose_name="red coins")
        ),
        migrations.RunPython(add_up_totals, migrations.RunPython.noop),
    ]
