from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.dice.rules import odds
from chronicle.figures import total
from chronicle.members.access import EVERYONE, page
from chronicle.models import Chronicle, Member, System
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import number
from downtime.ground.reading import door_warning
from downtime.holdings.display import bank_bar, ladder
from downtime.holdings.reading import fief_obstacle, holder_name, place_at
from downtime.models import Bank, Site
from downtime.rounds.forms import RollForm
from downtime.rounds.reading import bank_of, door_of, next_round, outing_of, standing_rounds
from downtime.rounds.rules import Outing, applies, is_on_notice
from downtime.rounds.services import make_round
from sheets.characters.acting import acting_as, as_query, switcher
from sheets.characters.reading import forbid_unless, may_tend, sheet_of
from sheets.characters.rules import Sheet
from sheets.models import Character


@page(EVERYONE, system=System.HOLDINGS)
def card(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    sites = Site.rows_of(me.chronicle_id).select_related("fief__district", "holder")
    site, character = get_object_or_404(sites, pk=pk), acting_as(request, me)
    form = RollForm(posted(request))
    forbid_unless(not form.is_bound or bool(character and may_tend(me, character)))

    def roll() -> Done:
        assert character
        asked = form.cleaned_data
        previewed = (asked["dice"], asked["difficulty"])
        made = make_round(me, character, site, previewed=previewed, faces=asked["faces"])
        where = f"{me.url('site', pk)}{as_query(character)}&round={made.pk}"
        return Done(where, f"Rolled {' '.join(map(str, made.faces))}: {made.outcome.lower()}.")

    if response := submit(request, me, form, roll):
        return response
    if site.retired:
        return render(request, "downtime/retired.html", {"ground": site})
    context = {
        "site": site,
        "form": form,
        "holder": holder_name(me, site.holder),
        "edges": [(edge, False) for edge in door_of(me.chronicle, site).edges],
        "ladder": ladder(me, site, None, None),
        "banks": _banks(me, site) if me.is_staff else (),
        **switcher(me, character),
    }
    if character:
        context |= _her_standing(me, character, site, number(request.GET.get("round")))
    return render(request, "downtime/site.html", context)


def _banks(me: Member, site: Site) -> list[dict[str, Any]]:
    banks = me.sift(site.banks.select_related("coterie", "character"))
    banks = banks.order_by("-successes", "pk")[:30]
    return [
        {"bank": bank, "on_notice": is_on_notice(bank.notice_until, me.chronicle.night)}
        for bank in banks
    ]


def _her_standing(
    me: Member, character: Character, site: Site, round_id: int | None
) -> dict[str, Any]:
    chronicle, sheet, bank = me.chronicle, sheet_of(character), bank_of(character, site)
    outing = outing_of(chronicle, character)
    plan = next_round(chronicle, character, sheet, site, bank, outing)
    dice, difficulty = total(plan.dice), total(plan.difficulty)
    chances = None if plan.obstacle else odds(dice, difficulty)
    thresholds = chronicle.book.rounds.renown[site.renown].thresholds
    banked = bank.successes if bank else 0
    wanted = next((each - banked for each in thresholds if each > banked), 0)
    rounds = standing_rounds(character).filter(site=site).order_by("-pk")
    return {
        "plan": plan,
        "not_expected": door_warning(chronicle, character, site),
        "outing": outing,
        "afresh": _afresh(chronicle, character, sheet, site, bank, outing),
        "dice": dice,
        "difficulty": difficulty,
        "odds": chances,
        "wanted": wanted,
        "chance_of_tier": chances.at_least(wanted) if chances and wanted else None,
        "botch_costs": min(thresholds[0], banked),
        "bank": bank,
        "banked": banked,
        "bar": bank_bar(banked, thresholds),
        "on_notice": bank and is_on_notice(bank.notice_until, chronicle.night),
        "edges": [
            (edge, applies(chronicle.book, sheet, edge)) for edge in door_of(chronicle, site).edges
        ],
        "ladder": ladder(me, site, character, place_at(character, site)),
        "fief_is_open": site.holder_id == character.pk
        and not fief_obstacle(chronicle.book, character, site.fief),
        "rolled": rounds.filter(pk=round_id).first() if round_id else None,
        "rounds": rounds[:8],
    }


def _afresh(
    chronicle: Chronicle,
    character: Character,
    sheet: Sheet,
    site: Site,
    bank: Bank | None,
    outing: Outing | None,
) -> dict[str, Any] | None:
    """Her next roll here, if she began another night out first."""
    if not outing or outing.obstacle:
        return None
    plan = next_round(chronicle, character, sheet, site, bank, replace(outing, made=0))
    dice, difficulty = total(plan.dice), total(plan.difficulty)
    chances = None if plan.obstacle else odds(dice, difficulty)
    return {"dice": dice, "difficulty": difficulty, "odds": chances}
