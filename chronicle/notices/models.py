from django.db import models


class Notice(models.Model):
    member = models.ForeignKey("Member", models.CASCADE, related_name="notices", db_index=False)
    text = models.TextField()
    url = models.CharField(max_length=200, blank=True)
    # A notice written for staff stops being shown to a member who is no longer staff.
    for_staff = models.BooleanField(default=False)
    # Set on notices that the ticker would otherwise repeat.
    topic = models.CharField(max_length=120, blank=True)
    at = models.DateTimeField()
    read = models.BooleanField(default=False)
    # Set once mail has told of it, or is never to.
    mailed = models.BooleanField(default=False)
    announcement = models.ForeignKey(
        "Announcement", models.PROTECT, null=True, related_name="+", db_index=False
    )

    class Meta:
        indexes = [
            models.Index(fields=["member", "id"], name="notice_by_member"),
            models.Index(fields=["member"], name="notice_unread", condition=models.Q(read=False)),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["member", "topic"],
                name="one_notice_per_topic",
                condition=~models.Q(topic=""),
            )
        ]

    def __str__(self) -> str:
        return self.text
