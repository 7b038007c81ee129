from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("chronicle", "0011_audit_indexes")]

    operations = [
        migrations.RemoveIndex(model_name="line", name="line_of_award"),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(
                condition=models.Q(("field", "xp_earned")),
                fields=["subject", "subject_id"],
                name="line_of_award",
            ),
        ),
    ]
