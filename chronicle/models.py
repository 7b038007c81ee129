from chronicle.accounts.models import ResetLink, User
from chronicle.announcements.models import Announcement
from chronicle.calendar.models import Hold
from chronicle.chronicles.models import Chronicle, Feeding, System
from chronicle.house_rules.models import Article
from chronicle.journal.models import Entry, Line, Receipt, Reliance
from chronicle.members.models import Invitation, Member, Role
from chronicle.notices.models import Notice
from chronicle.outbox.models import Courier, Letter, Subscription, Webhook
from chronicle.periods.models import Period

__all__ = [
    "Announcement",
    "Article",
    "Chronicle",
    "Courier",
    "Entry",
    "Feeding",
    "Hold",
    "Invitation",
    "Letter",
    "Line",
    "Member",
    "Notice",
    "Period",
    "Receipt",
    "Reliance",
    "ResetLink",
    "Role",
    "Subscription",
    "System",
    "User",
    "Webhook",
]
