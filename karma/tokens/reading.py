from collections import Counter
from collections.abc import Collection

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from chronicle.models import Line, Member
from karma.chapters.models import Chapter
from karma.tokens.models import Nomination, Ration
from karma.tokens.rules import Tally
from sheets.characters.models import GONE
from sheets.models import Character, State
from sheets.tokens.models import Stack

ADJUST = "tokens.adjust"


def playing(chronicle_id: int) -> QuerySet[Character]:
    """The characters that make their players players. A visitor advances in her own game."""
    played = Character.objects.filter(chronicle=chronicle_id, player__active=True, visiting=False)
    return played.exclude(state__in=GONE)


def one_each(characters: QuerySet[Character]) -> dict[int, Character]:
    """By member id, the character that her tokens are filed under: her first that is in play."""
    found: dict[int, Character] = {}
    for each in sorted(characters, key=lambda each: (each.state != State.IN_PLAY, each.pk)):
        assert each.player_id
        found.setdefault(each.player_id, each)
    return found


def not_yet_dealt(chapter: Chapter) -> QuerySet[Character]:
    dealt = Ration.objects.filter(chapter=chapter, member=OuterRef("player"))
    return playing(chapter.chronicle_id).filter(~Exists(dealt))


def ungiven(rations: QuerySet[Ration]) -> dict[int, int]:
    """By member id, what is left to give of the latest of these that is hers."""
    standing = list(rations.filter(dealt=True).order_by("pk"))
    given = Nomination.objects.filter(stands=True, chapter__in={r.chapter_id for r in standing})
    counts = Counter(given.values_list("chapter_id", "giver_id"))
    return {r.member_id: r.to_give - counts[r.chapter_id, r.member_id] for r in standing}


def tallies(chapter: Chapter, members: Collection[int]) -> dict[int, Tally]:
    """By member id, for the latest chapter."""
    stacks = {each.pk: each for each in Stack.objects.filter(member__in=members)}
    held = {each.member_id: each.tokens for each in stacks.values()}
    born = Line.objects.filter(subject=Chapter.subject, subject_id=chapter.pk).order_by("pk")
    lines = Line.objects.filter(
        subject=Stack.subject,
        subject_id__in=Stack.objects.filter(member__in=members).values("pk"),
        pk__gt=born.values("pk")[:1],
    ).annotate(act=Coalesce("entry__reverses__action", "entry__action"))
    change: Counter[int] = Counter()
    adjusted: Counter[int] = Counter()
    for pk, act, before, after in lines.values_list("subject_id", "act", "before", "after"):
        if stack := stacks.get(pk):
            moved = (after or 0) - (before or 0)
            change[stack.member_id] += moved
            adjusted[stack.member_id] += moved if act == ADJUST else 0
    rations = Ration.objects.filter(chapter=chapter, member__in=members, dealt=True)
    dealt = {each.member_id: each for each in rations}
    pairs = Nomination.objects.filter(chapter=chapter, stands=True).values("giver", "receiver")
    gave: Counter[int] = Counter()
    got: Counter[int] = Counter()
    for giver, receiver, n in pairs.annotate(n=Count("pk")).values_list("giver", "receiver", "n"):
        gave[giver] += n
        got[receiver] += n
    return {
        pk: Tally(
            held=held.get(pk, 0),
            change=change[pk],
            dealt=dealt[pk].tokens if pk in dealt else 0,
            nominated=got[pk],
            adjusted=adjusted[pk],
            to_give=dealt[pk].to_give - gave[pk] if pk in dealt else 0,
        )
        for pk in members
    }


def nominations_for(me: Member, chapter: Chapter) -> QuerySet[Nomination]:
    made = Nomination.objects.filter(chapter=chapter, stands=True).select_related("character", "to")
    return me.readable(made, Q(giver=me) | Q(receiver=me), "character", "to").order_by("pk")
