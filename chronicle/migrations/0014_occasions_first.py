import django.db.models.lookups
from django.db import migrations, models

from chronicle.journal.said import Occasion, Said

AUDITABLE = ("xp", "karma", "trait", "influence", "status", "office", "boon")


class Migration(migrations.Migration):
    dependencies = [("chronicle", "0013_awards_by_occasion")]

    operations = [
        migrations.RemoveIndex(model_name="line", name="line_by_occasion"),
        migrations.RemoveIndex(model_name="line", name="line_to_check"),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                models.F("chronicle"),
                Occasion(),
                models.F("entry"),
                models.F("subject_id"),
                models.F("detail"),
                condition=models.Q(
                    django.db.models.lookups.IsNull(Said("earned_on"), False),
                    ("field", "xp_earned"),
                    ("kind", "xp"),
                ),
                name="line_by_occasion",
            ),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                condition=models.Q(*(("kind", kind) for kind in AUDITABLE), _connector="OR"),
                fields=["character_id", "chronicle", "entry", "kind", "audience"],
                name="line_to_check",
            ),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                condition=models.Q(*(("kind", kind) for kind in AUDITABLE), _connector="OR"),
                fields=["entry", "kind", "id"],
                name="line_to_check_by_entry",
            ),
        ),
    ]
