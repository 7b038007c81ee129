"""The court, and the page of each office."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.paging import in_order, newest_first, searched
from salon.offices import court as reading
from salon.offices import rules, wielding
from salon.offices.overseeing import dismisser, overruler
from salon.offices.reading import decrees_for, terms_for
from salon.status.reading import standings
from salon.status.rules import is_named
from sheets.models import Character
from sheets.roster.naming import name_for

PLACES, TERMS, DECREES = 25, 20, 15


@page(EVERYONE)
def court(request: HttpRequest, me: Member) -> HttpResponse:
    book, words = me.chronicle.book, searched(request)
    known, terms = standings(me.chronicle, me), reading.sitting(me)
    places = reading.order_of_precedence(me, known, terms)
    numbers = {place.standing.character.pk: place.number for place in places}
    own = [
        {
            "standing": each,
            "traits": reading.counted_traits(each),
            "place": numbers.get(pk),
            "wielders": [
                wielding.wielder(me, term, terms) for term in terms if term.character_id == pk
            ],
        }
        for pk, each in known.items()
        if each.character.player_id == me.pk and not each.character.is_gone
    ]
    context = {
        "benches": reading.benches(
            me, terms, (it.standing.character.claimed_clan for it in places)
        ),
        "page": in_order(request, reading.matching(places, words), size=PLACES),
        "placed": sum(place.number is not None for place in places),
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
    faces = Character.rows_of(me.chronicle_id).only(
        "revealed", "state", "announced", "claimed_clan"
    )
    benches = reading.benches(me, terms, (her.claimed_clan for her in reading.in_town(faces)))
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
                name_for(me, each.character),
                each.target and name_for(me, each.target),
                overruler(book, each, played),
            )
            for each in decrees
        ],
    }
    return render(request, "salon/offices/office.html", context)
