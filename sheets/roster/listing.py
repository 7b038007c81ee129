"""The roster's rows. Built as strings because a template loop costs several times as much."""

from collections.abc import Iterable
from html import escape
from typing import Any

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, Sum, Value, When
from django.db.models.functions import Coalesce, NullIf
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from chronicle.figures import dollars, plain
from chronicle.models import Member
from sheets.characters.models import GONE
from sheets.characters.reading import PLAYER_NAME, characters_for
from sheets.models import Character, Creature, State, Trait

UNPLAYED = Q(player=None, awaits="")
SHOWING = {
    "": ("All in the game", ~Q(state__in=GONE)),
    "players": ("Players' characters", ~Q(state__in=GONE) & ~UNPLAYED),
    "storytellers": ("Storyteller characters", ~Q(state__in=GONE) & UNPLAYED),
    "hurt": ("Wounded", ~Q(state__in=GONE) & ~Q(bashing=0, lethal=0, aggravated=0)),
    "torpor": ("In torpor", Q(state=State.TORPOR)),
    "away": ("Away", Q(state=State.AWAY)),
    "arrears": ("In arrears", ~Q(state__in=GONE) & Q(purse__lt=0)),
    "gone": ("Retired or destroyed", Q(state__in=GONE)),
    "unannounced": ("Ends not yet announced", Q(state__in=GONE, announced=False)),
}
STATES = {state.value: state.label for state in State if state != State.IN_PLAY}


def for_staff(reader: Member, query: str, showing: str) -> QuerySet[Any, Any]:
    found = characters_for(reader).filter(SHOWING[showing][1])
    for word in query.split():
        match = Q()
        for field in ("name", "known_as", "clan", "player__name", "awaits", "coterie__name"):
            match |= Q(**{f"{field}__icontains": word})
        found = found.filter(match)
    found = found.annotate(played_by=PLAYER_NAME)
    return found.order_by("name").values_list(
        *("pk", "name", "state", "announced", "revealed", "kind", "clan", "generation"),
        *("played_by", "coterie__name", "blood", "xp_unspent", "purse"),
    )


def staff_rows(reader: Member, rows: Iterable[tuple[Any, ...]]) -> SafeString:
    base, purses, html = reader.url("roster"), reader.chronicle.has_holdings, []
    book = reader.chronicle.book
    kinds = {kind: capfirst(word) for kind, word in book.words.kinds.items()}
    uses_xp, generations = book.karma.uses_xp, book.has.generation
    for pk, name, state, told, revealed, kind, clan, gen, player, coterie, blood, xp, purse in rows:
        tags = f' <span class="tag">{STATES[state]}</span>' if state in STATES else ""
        tags += ' <span class="tag">Not announced</span>' if state in GONE and not told else ""
        tags += "" if revealed else ' <span class="tag">Unrevealed</span>'
        what = kinds.get(kind) or kind.title()
        if kind == Creature.VAMPIRE:
            what = f"{escape(clan or what)}, {gen}" if generations else escape(clan or what)
        elif book.sources.reserve:
            blood = ""
        left = f'<td class="n">{plain(xp)}' if uses_xp else ""
        money = (
            f'<td class="n {"owed" if purse < 0 else "gold"}">{dollars(purse)}' if purses else ""
        )
        html.append(
            f'<tr><th scope="row"><a href="{base}{pk}/">{escape(name)}</a>{tags}<td>{what}'
            f"<td>{escape(player or 'Storytellers')}<td>{escape(coterie or '')}"
            f'<td class="n">{blood}{left}{money}'
        )
    return SafeString("".join(html))


def faces(reader: Member) -> QuerySet[Any, Any]:
    """What any player may know of the revealed characters, and nothing more."""
    public = [group.key for group in reader.chronicle.book.groups if group.public]
    status = Trait.objects.filter(character=OuterRef("pk"), group__in=public)
    total = status.values("character").annotate(total=Sum("rating")).values("total")
    found: QuerySet[Any, Any] = (
        Character.rows_of(reader.chronicle_id)
        .filter(revealed=True)
        .annotate(face=Coalesce(NullIf("known_as", Value("")), F("name")), status=Subquery(total))
        .annotate(end=Case(When(state__in=GONE, announced=True, then="state"), default=Value("")))
        .values_list(
            "pk", "face", "pronouns", "claimed_clan", "acknowledged", "status", "end", named=True
        )
    )
    return found


def for_players(reader: Member, query: str) -> QuerySet[Any, Any]:
    found = faces(reader)
    for word in query.split():
        found = found.filter(Q(face__icontains=word) | Q(claimed_clan__icontains=word))
    return found.order_by("face", "pk")
