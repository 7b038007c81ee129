"""The town, the court, and what is done between games."""

from django.db.models import Q

from chronicle.figures import long_date
from chronicle.models import Member, System
from chronicle.periods.models import Stage as PeriodStage
from chronicle.prepared import Rows
from desk.search.seeking import Hit, Seeking, asking, dotted, name_of, only_if
from downtime.filed.models import FilingStage
from downtime.filed.reading import GIVEN, filings_for
from downtime.models import Fief, Site
from salon.boons.seeing import readable
from salon.offices import court
from salon.rumours import reading as heard
from salon.rumours.models import Stage
from sheets.characters.reading import played_by
from sheets.roster.naming import UNKNOWN


def _on_a_card(me: Member) -> list[str]:
    if not me.chronicle.has_holdings:
        return []
    card = ["keeper", "line", "regular", "fixture", "uncontested"]
    return [*card, "note"] if me.runs_scenes else card


def _of_a_fief(me: Member) -> list[str]:
    return ["benefit"] if me.chronicle.has_holdings else []


def _fiefs(me: Member) -> Rows:
    fiefs = Fief.standing(me.chronicle_id).select_related("district")
    return fiefs.only("name", "district__name", *_of_a_fief(me))


def _sites(me: Member) -> Rows:
    sites = Site.standing(me.chronicle_id).select_related("fief")
    return sites.only("name", "fief__name", *_on_a_card(me))


def places(seek: Seeking) -> list[Hit]:
    """With holdings off, ground is known only by its name in the hunting register."""
    me = seek.me
    has_cards = me.chronicle.has_holdings
    if not has_cards and System.HUNTING not in me.chronicle.systems:
        return []
    card, benefit = _on_a_card(me), _of_a_fief(me)
    hits = [
        Hit(
            fief.name,
            me.url("fief" if has_cards else "fief_folio", fief.pk),
            f"A fief of {fief.district}",
            [getattr(fief, field) for field in benefit],
        )
        for fief in seek.among(_fiefs, "name", "district__name", *benefit, order="name")
    ]
    hits += [
        Hit(
            site.name,
            me.url("site" if has_cards else "site_folio", site.pk),
            f"A site in {site.fief}",
            [getattr(site, field) for field in card],
        )
        for site in seek.among(_sites, "name", *card, beside=["fief__name"], order="name")
    ]
    return sorted(hits, key=lambda hit: not seek.query.is_in(hit.title))


def offices(seek: Seeking) -> list[Hit]:
    hits = []
    for bench in court.benches(seek.me, court.sitting(seek.me), ()):
        names = ", ".join(each.name for each in bench.holders)
        if seek.query.is_in(bench.title, names):
            hits.append(Hit(bench.title, bench.url, names or "Vacant"))
    return hits


def _boons(me: Member) -> Rows:
    known = readable(me).select_related(None).only("rank", "stage", "terms")
    known = known.annotate(owing=name_of(me, "debtor"), owed=name_of(me, "creditor"))
    return known.exclude(stage="")


def boons(seek: Seeking) -> list[Hit]:
    return [
        Hit(
            f"{boon.owing or UNKNOWN.capitalize()} to {boon.owed or UNKNOWN}",
            seek.me.url("boon", boon.pk),
            dotted(f"{boon.rank.capitalize()} boon", boon.get_stage_display()),
            [boon.terms],
        )
        for boon in seek.among(_boons, "terms", "rank", "owing", "owed", many=True)
    ]


def _heard(me: Member) -> Rows:
    return heard.heard_by(played_by(me))


def _kept(me: Member) -> Rows:
    return heard.kept_by(me).exclude(stage=Stage.DROPPED)


def rumours(seek: Seeking) -> list[Hit]:
    me = seek.me
    if not me.is_staff:
        return [
            Hit(
                f"Heard on {long_date(each.sent_night)}",
                me.url("rumours_heard") + asking(" ".join(each.text.split()[:8])[:200]),
                texts=[each.text],
            )
            for each in seek.among(_heard, "text")
        ]
    fields = ("text", "truth") if me.runs_scenes else ("text",)
    return [
        Hit(
            str(each),
            me.url("rumour", each.pk),
            each.get_stage_display(),
            [each.text, f"The truth: {each.truth}" if me.runs_scenes and each.truth else ""],
        )
        for each in seek.among(_kept, *fields)
    ]


def _filings(me: Member) -> Rows:
    # Staff read what is held in the queue, but never what is held for their own characters.
    queued = ~Q(character__player=me) & ~Q(period__stage=PeriodStage.CANCELLED)
    found = filings_for(me).exclude(stage=FilingStage.WITHDRAWN)
    found = found.annotate(reply=only_if(GIVEN | queued if me.is_staff else GIVEN, "answer"))
    if me.runs_scenes:
        found = found.annotate(aside=only_if(queued, "note"))
    shown = ("kind", "words", "brings", "character__name", "character__player")
    found = found.select_related(None).select_related("character", "period")
    return found.only(*shown, "period__name", "period__stage")


def actions(seek: Seeking) -> list[Hit]:
    me, fields = seek.me, ["words", "brings", "reply"]
    fields += ["aside"] if me.runs_scenes else []
    hits = []
    for each in seek.among(_filings, *fields, beside=["character__name"], many=True):
        in_queue = me.is_staff and each.character.player_id != me.pk
        in_queue &= each.period.stage != PeriodStage.CANCELLED
        aside = getattr(each, "aside", "")
        hits.append(
            Hit(
                f"{each.character}: {each.get_kind_display().lower()}",
                me.url("answer_action" if in_queue else "filing", each.pk),
                str(each.period),
                [
                    each.words,
                    each.brings,
                    each.reply and f"Answer: {each.reply}",
                    aside and f"Private note: {aside}",
                ],
            )
        )
    return hits
