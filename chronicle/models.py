from chronicle.accounts.models import ResetLink, User
from chronicle.calendar.models import Hold
from chronicle.chronicles.models import Chronicle, Feeding, System
from chronicle.house_rules.models import Article
from chronicle.journal.models import Entry, Line, Receipt, Reliance
from chronicle.members.models import Invitation, Member, Role
from chronicle.notices.models import Notice
from chronicle.periods.models import Period

__all__ = [
    "Article",
    "Chronicle",
    "Entry",
    "Feeding",
    "Hold",
    "Invitation",
    "Line",
    "Member",
    "Notice",
    "Period",
    "Receipt",
    "Reliance",
    "ResetLink",
    "Role",
    "System",
    "User",
]
