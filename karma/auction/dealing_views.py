"""A chapter's tables, and the form that deals more."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.figures import counted
from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, System
from chronicle.rulebooks.chapters.auction import Auction as HouseRules
from chronicle.web.acts import Done, posted, submit
from karma.auction.dealing import deal_table
from karma.auction.forms import WAYS, DealForm, Player
from karma.auction.models import Auction
from karma.auction.reading import bidders_for, name_for, seated, table_of
from karma.auction.rules.deals import (
    MOST_SEATS,
    even_split,
    likely_worth,
    tables_needed,
    usual_deal,
)
from karma.auction.rules.state import Table
from karma.cards.rules.deck import DECK
from karma.chapters.models import Chapter, Stage
from karma.chapters.reading import chapters_of
from sheets.models import Character
from sheets.tokens.reading import tokens_held

Tables = Sequence[tuple[Auction, Table]]
FACES_SHOWN = 7


@page(EVERYONE, system=System.KARMA)
def auctions(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    chapter = get_object_or_404(chapters_of(me.chronicle_id), pk=pk)
    if request.method == "POST" and not me.is_storyteller:
        raise PermissionDenied("Only a storyteller deals.")
    rows = Auction.objects.filter(chapter=chapter).order_by("number")
    tables = [(auction, table_of(auction)) for auction in rows]
    rules = me.chronicle.book.auction
    context: dict[str, Any] = {
        "chapter": chapter,
        "tables": _listed(me, tables),
        "ending": chapter.stage == Stage.ENDING,
        "uses_tokens": me.chronicle.book.karma.uses_tokens,
    }
    if me.is_storyteller:
        players = _unseated(me)
        resting = _resting(players, tables)
        count = sum(each.member.pk not in resting for each in players)
        splits, usual = _splits(count, rules.seats), str(tables_needed(count, rules.seats))
        sizes, first = splits.get(request.GET.get("tables", "")) or splits[usual], len(tables) + 1
        form = DealForm(posted(request), rules, players, sizes=sizes, resting=resting, first=first)
        if response := submit(request, me, form, lambda: _deal(me, chapter, form)):
            return response
        context |= {
            "form": form,
            "ways": _ways(rules, sizes[0]),
            "sizes": sizes,
            "splits": [(number, _in_words(its), its == sizes) for number, its in splits.items()],
        }
    return render(request, "karma/auction/tables.html", context)


def _deal(me: Member, chapter: Chapter, form: DealForm) -> Done:
    dealt = [deal_table(me, chapter, seats, form.deal_for(len(seats))) for seats in form.tables()]
    if len(dealt) == 1:
        return Done(me.url("auction", dealt[0].pk))
    return Done(me.url("auctions", chapter.pk), f"{len(dealt)} tables are dealt.")


def _unseated(me: Member) -> list[Player]:
    busy = seated(me.chronicle_id)
    theirs: dict[Member, list[Character]] = {}
    for her in bidders_for(me).order_by("player__name", "player", "name"):
        if her.player and her.player_id not in busy:
            theirs.setdefault(her.player, []).append(her)
    held = tokens_held([member.pk for member in theirs] or [0])
    return [Player(member, hers, held.get(member.pk, 0)) for member, hers in theirs.items()]


def _resting(players: Sequence[Player], tables: Tables) -> set[int]:
    """Those who have had their auction sit the next one out, unless all have."""
    sat = {seat.player for _, table in tables for seat in table.seats}
    return sat if any(each.member.pk not in sat for each in players) else set()


def _splits(players: int, seats: int) -> dict[str, list[int]]:
    """The usual even split and its neighbours, by the number of tables."""
    usual = tables_needed(players, seats)
    near = range(max(usual - 2, tables_needed(players, MOST_SEATS)), usual + 3)
    return {str(n): even_split(players, n) for n in near if n == usual or players >= 2 * n}


def _in_words(sizes: Sequence[int]) -> str:
    each = " or ".join(map(str, sorted(set(sizes))))
    return f"{counted(len(sizes), 'table')} of {each}"


def _ways(rules: HouseRules, players: int) -> list[tuple[str, str, int]]:
    deals = {
        way: usual_deal(rules, method, players, major=major)
        for way, (method, major) in WAYS.items()
    }
    return [(way, str(deal), likely_worth(deal, rules.major_worth)) for way, deal in deals.items()]


def _listed(me: Member, tables: Tables) -> list[dict[str, Any]]:
    ids = [seat.character for _, table in tables for seat in table.seats]
    characters = Character.every_row_of(me.chronicle_id).filter(pk__in=ids or [0]).in_bulk()
    return [
        {
            "auction": auction,
            "mine": table.seat_of(me.pk) is not None,
            "names": [name_for(me, characters[s.character], n) for n, s in enumerate(table.seats)],
            "faces": [DECK[key] for key in table.cards[:FACES_SHOWN]],
            "sold": len(table.sales),
            "dealt": len(table.cards),
        }
        for auction, table in tables
    ]
