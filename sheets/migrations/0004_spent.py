from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0003_salon"),
    ]

    operations = [
        migrations.AddField(
            model_name="trait",
            name="spent",
            field=models.PositiveSmallIntegerField(default=0),
        ),
    ]
