from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString

from chronicle.figures import dollars
from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, press
from chronicle.web.paging import number, searched
from downtime.models import District, Fief
from downtime.rounds.reading import outing_of, rounds_tonight
from downtime.town.drawing import draw
from downtime.town.plan import penance
from downtime.town.reading import districts_in, fiefs_in, town_of
from downtime.town.services import lay_out_town
from downtime.town.survey import Sighting, survey
from sheets.characters.acting import acting_as, as_query, switcher


@page(EVERYONE, system=System.HOLDINGS)
def overview(request: HttpRequest, me: Member) -> HttpResponse:
    town = town_of(me.chronicle)
    if not town:
        return render(request, "downtime/no_town.html")
    character, base, query = acting_as(request, me), me.url("rounds"), searched(request)
    districts, fiefs = districts_in(me.chronicle_id), fiefs_in(me.chronicle_id)
    chosen = number(request.GET.get("district"))
    zoom = next((district for district in districts if district.pk == chosen), None)
    near = {fief.pk for fief in fiefs if not zoom or fief.district_id == zoom.pk}
    outing = outing_of(me.chronicle, character) if character else None
    made = outing.made if outing else rounds_tonight(me.chronicle, character) if character else 0
    everything = survey(me.chronicle, character, earlier=made)
    shown = [each for each in everything if each.site.fief_id in near and _matches(each, query)]
    acting = character.pk if character else None
    context = {
        "town": town,
        "districts": districts,
        "zoom": zoom,
        "query": query,
        "map": draw(town, districts, fiefs, shown, base=base, acting=acting, zoom=zoom),
        "rows": _rows(districts, fiefs, shown, base, as_query(character)),
        "working": [each for each in everything if each.tier or each.banked or each.claimable],
        "outing": outing,
        "rounds_made": made,
    }
    return render(request, "downtime/town.html", context | switcher(me, character))


def _matches(sighting: Sighting, query: str) -> bool:
    site = sighting.site
    text = f"{site.name} {site.keeper} {site.attribute} {site.ability}".casefold()
    return all(word in text for word in query.casefold().split())


def _rows(
    districts: Sequence[District],
    fiefs: Sequence[Fief],
    sightings: Iterable[Sighting],
    base: str,
    query: str,
) -> list[tuple[District, SafeString]]:
    """The map's table equivalent, built as strings: a template loop costs several times as much."""
    by_fief = defaultdict(list)
    for each in sightings:
        site = each.site
        words = f' <span class="tag {each.mark}">{each.words}</span>' if each.words else ""
        by_fief[site.fief_id].append(
            f'<tr><th scope="row"><a href="{base}sites/{site.pk}/{query}">{escape(site.name)}</a>'
            f"{words}<small>{escape(site.attribute)} + {escape(site.ability)} · Renown "
            f'{site.renown}</small><td class="n">{each.roll or site.security}'
            f'<td class="n gold">{dollars(site.nightly)}'
        )
    by_district = defaultdict(list)
    for fief in fiefs:
        if fief.pk in by_fief:
            by_district[fief.district_id].append(
                '<tbody><tr class="group"><th colspan="3" scope="rowgroup">'
                f'<a href="{base}fiefs/{fief.pk}/{query}">{escape(fief.name)}</a> '
                f"<small>fief</small>{''.join(by_fief[fief.pk])}</tbody>"
            )
    return [
        (district, SafeString("".join(by_district[district.pk])))
        for district in districts
        if district.pk in by_district
    ]


@page(STORYTELLERS, system=System.HOLDINGS, post_only=True)
def start_from_penance(request: HttpRequest, me: Member) -> HttpResponse:
    def start() -> Done:
        return Done(me.url("rounds"), f"{lay_out_town(me, penance())} is open for the Rounds.")

    return press(request, me, start, back=me.url("rounds"))
