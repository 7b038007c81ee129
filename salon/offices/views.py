"""The court, and the page of each office."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.paging import in_order, newest_first, number, searched
from salon.offices import court as reading
from salon.offices import rules, wielding
from salon.offices.overseeing import dismisser, overruler
from salon.offices.precedence import Order, claimed_clans
from salon.offices.reading import decrees_for, terms_for
from salon.status.reading import standings_of
from salon.status.rules import is_named
from sheets.characters.reading import still_played_by
from sheets.roster.naming import FACE, name_for

PLACES, TERMS, DECREES = 25, 20, 15


@page(EVERYONE)
def court(request: HttpRequest, me: Member) -> HttpResponse:
    book, words = me.chronicle.book, searched(request)
    terms = reading.sitting(me)
    order = Order(me, terms)
    hers = standings_of(list(still_played_by(me).only(*FACE)))
    own = [
        {
            "standing": each,
            "traits": reading.counted_traits(each),
            "place": order.place_of(each.character),
            "wielders": [
                wielding.wielder(me, term, terms) for term in order.terms.get(each.character.pk, ())
            ],
        }
        for each in hers
    ]
    # One more than this page's last, to tell whether another follows.
    needed = (number(request.GET.get("page")) or 1) * PLACES + 1
    found = in_order(request, order.leading(needed, words), size=PLACES)
    context = {
        "benches": reading.benches(me, terms, order.clans),
        "page": found,
        "rows": order.rows(found.items),
        "placed": order.placed,
        "rule": rules.precedence_in_words(book),
        "named": is_named(book),
        "has_pool": book.status.temporary,
        "q": words,
        "own": own,
        "news": reading.news(me),
    }
    return render(request, "salon/offices/court.html", context)


@page(EVERYONE)
def office(request: HttpRequest, me: Member) -> HttpResponse:
    book, title = me.chronicle.book, request.GET.get("name", "")
    terms = reading.sitting(me)
    benches = reading.benches(me, terms, claimed_clans(me))
    if not (bench := next((each for each in benches if each.title == title), None)):
        raise Http404
    played = wielding.played(me, terms)
    its_own = [term for term in played if term.office == title]
    decrees = newest_first(request, decrees_for(me).filter(term__office=title), size=DECREES)
    history = in_order(request, terms_for(me).filter(office=title).order_by("-pk"), size=TERMS)
    context = {
        "bench": bench,
        "on_sheet": book.status.offices_on_sheet,
        "in_the_book": title in book.offices.titles,
        "above": bench.office.answers_to and reading.office_url(me, bench.office.answers_to),
        "below": [each for each in benches if each.office.answers_to == title],
        "appoint": reading.office_url(me, title, "appoint"),
        "seats": [
            (each, each.term in played, dismisser(book, each.term, played))
            for each in bench.holders
        ],
        "offers": wielding.offers(me, title, its_own[0] if len(its_own) == 1 else None),
        "history": history,
        "terms": [reading.holder(me, term) for term in history],
        "decrees": decrees,
        "uses": [
            (
                each,
                rules.power_called(book, each.power),
                name_for(me, each.character),
                each.target and name_for(me, each.target),
                overruler(book, each, played),
            )
            for each in decrees
        ],
    }
    return render(request, "salon/offices/office.html", context)
