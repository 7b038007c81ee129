from django.db import migrations, models

AUDITABLE = ("xp", "karma", "trait", "influence", "status", "office", "boon")


class Migration(migrations.Migration):
    dependencies = [("chronicle", "0010_karma")]

    operations = [
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                condition=models.Q(("routine", False)),
                fields=["chronicle", "entry", "id"],
                name="line_of_note_by_entry",
            ),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                condition=models.Q(("field", "xp_earned")),
                fields=["subject", "subject_id", "entry"],
                name="line_of_award",
            ),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                condition=models.Q(*(("kind", kind) for kind in AUDITABLE), _connector="OR"),
                fields=["character_id", "chronicle", "entry"],
                name="line_to_check",
            ),
        ),
    ]
