from django.apps.registry import Apps
from django.db import migrations, models


def sizes_to_shapes(apps: Apps, schema_editor: object) -> None:
    """A line's number of cards told its shape while every showdown was of five-card hands."""
    files = apps.get_model("poker", "HandFile").objects
    for pk, kind, sizes in list(files.values_list("pk", "kind", "line_shapes")):
        shapes = [
            [kind, 5, int(size) // 5, lines] if kind == "showdown" else [kind, int(size), 1, lines]
            for size, lines in sizes.items()
        ]
        files.filter(pk=pk).update(line_shapes=shapes)


class Migration(migrations.Migration):
    dependencies = [
        ("poker", "0001_initial"),
    ]

    operations = [
        migrations.RenameField(
            model_name="handfile", old_name="line_sizes", new_name="line_shapes"
        ),
        migrations.AddField(
            model_name="block",
            name="version",
            field=models.PositiveSmallIntegerField(
                null=True, verbose_name="version of the packing"
            ),
        ),
        migrations.AddField(
            model_name="handfile",
            name="better_kind",
            field=models.CharField(
                blank=True,
                choices=[
                    ("five", "Five cards"),
                    ("best", "Best five"),
                    ("showdown", "Showdown"),
                    ("holdem", "Hold'em"),
                    ("omaha", "Omaha"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="handfile",
            name="checked_count",
            field=models.PositiveBigIntegerField(default=0, verbose_name="expected answers"),
        ),
        migrations.AddField(
            model_name="handfile",
            name="differing_count",
            field=models.PositiveBigIntegerField(default=0, verbose_name="answers that differ"),
        ),
        migrations.AlterField(
            model_name="handfile",
            name="line_shapes",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="handfile",
            name="remarks",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="handfile",
            name="source",
            field=models.CharField(default="text", max_length=10),
        ),
        migrations.AlterField(
            model_name="block",
            name="series",
            field=models.CharField(
                choices=[
                    ("original", "the bytes that were uploaded"),
                    ("hands", "the hands, in the file's order"),
                    ("invalid", "the invalid lines"),
                    ("notices", "the notices"),
                    ("by_name", "each hand's index, sorted by name and then by line"),
                    ("by_strength", "each hand's index, strongest first"),
                    ("differing", "the index of each hand that is not as expected"),
                    ("diff_sorted", "the same, strongest first"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="handfile",
            name="kind",
            field=models.CharField(
                choices=[
                    ("five", "Five cards"),
                    ("best", "Best five"),
                    ("showdown", "Showdown"),
                    ("holdem", "Hold'em"),
                    ("omaha", "Omaha"),
                ],
                max_length=10,
                verbose_name="kind of line",
            ),
        ),
        migrations.RunPython(sizes_to_shapes, migrations.RunPython.noop),
    ]
