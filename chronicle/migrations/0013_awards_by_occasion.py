import django.db.models.lookups
from django.db import migrations, models

import chronicle.journal.said


class Migration(migrations.Migration):
    dependencies = [
        ("chronicle", "0012_awards_by_character"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                models.F("chronicle"),
                models.F("subject_id"),
                chronicle.journal.said.Said("earned_on"),
                chronicle.journal.said.Said("category"),
                models.F("detail"),
                condition=models.Q(
                    django.db.models.lookups.IsNull(
                        chronicle.journal.said.Said("earned_on"), False
                    ),
                    ("field", "xp_earned"),
                    ("kind", "xp"),
                ),
                name="line_by_occasion",
            ),
        ),
    ]
