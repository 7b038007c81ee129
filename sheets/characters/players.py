"""The members whom a character can be given to, each under a name that no other has."""

from collections import Counter

from django.db.models import Q, QuerySet, Subquery
from django.db.models.functions import Lower

from chronicle.models import Chronicle, Member

SUGGESTED = 12


def _present(chronicle: Chronicle, kept: int | None) -> QuerySet[Member]:
    """A player who has left stays on offer for the character whom she `kept`."""
    return chronicle.members.filter(Q(active=True) | Q(pk=kept)).select_related("user")


def _by_label(members: QuerySet[Member]) -> dict[str, Member]:
    """By name, with the username added where two share one."""
    shared = Counter(str(member).casefold() for member in members)
    return {
        f"{member} ({member.user})" if shared[str(member).casefold()] > 1 else str(member): member
        for member in members
    }


def label_of(chronicle: Chronicle, player: int | None) -> str:
    if not player:
        return ""
    hers = Subquery(Member.objects.filter(pk=player).values_list(Lower("name")))
    namesakes = _present(chronicle, player).alias(folded=Lower("name")).filter(folded=hers)
    return next((label for label, each in _by_label(namesakes).items() if each.pk == player), "")


def labels_like(chronicle: Chronicle, text: str) -> list[str]:
    present = _present(chronicle, None).order_by(Lower("name"), "pk")
    found = present.filter(name__icontains=text.partition(" (")[0])
    # Twice as many, so that the last one's namesakes are among them.
    first = found.values("pk")[: SUGGESTED * 2]
    return list(_by_label(present.filter(pk__in=first)))[:SUGGESTED]


def player_called(chronicle: Chronicle, typed: str, kept: int | None) -> Member | None:
    """By her label or her username."""
    for label, member in _by_label(_present(chronicle, kept)).items():
        if typed.casefold() in (label.casefold(), member.user and member.user.username.casefold()):
            return member
    return None
