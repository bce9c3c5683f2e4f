from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("poker", "0002_kinds_and_answers"),
    ]

    operations = [
        migrations.AddField(
            model_name="handfile",
            name="unclear_count",
            field=models.PositiveBigIntegerField(default=0, verbose_name="of which not understood"),
        ),
    ]
