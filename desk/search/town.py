"""The town, the court, and what is done between games."""

from django.db.models import Q

from chronicle.figures import long_date
from chronicle.models import System
from chronicle.periods.models import Stage as PeriodStage
from desk.search.seeking import Hit, Seeking, asking, dotted, only_if
from downtime.filed.models import FilingStage
from downtime.filed.reading import GIVEN, filings_for
from downtime.models import Fief, Site
from salon.boons.seeing import readable
from salon.offices import court
from salon.rumours import reading as heard
from salon.rumours.models import Stage
from sheets.characters.reading import played_by
from sheets.roster.naming import UNKNOWN


def places(seek: Seeking) -> list[Hit]:
    """With holdings off, ground is known only by its name in the hunting register."""
    me = seek.me
    has_cards = me.chronicle.has_holdings
    if not has_cards and System.HUNTING not in me.chronicle.systems:
        return []
    card = ["keeper", "line", "regular", "fixture", "uncontested"] if has_cards else []
    card += ["note"] if has_cards and me.runs_scenes else []
    benefit = ["benefit"] if has_cards else []
    fiefs = Fief.standing(me.chronicle_id).select_related("district")
    sites = Site.standing(me.chronicle_id).select_related("fief")
    hits = [
        Hit(
            fief.name,
            me.url("fief" if has_cards else "fief_folio", fief.pk),
            f"A fief of {fief.district}",
            [getattr(fief, field) for field in benefit],
        )
        for fief in seek.among(fiefs, "name", "district__name", *benefit, order="name")
    ]
    hits += [
        Hit(
            site.name,
            me.url("site" if has_cards else "site_folio", site.pk),
            f"A site in {site.fief}",
            [getattr(site, field) for field in card],
        )
        for site in seek.among(sites, "name", *card, beside=["fief__name"], order="name")
    ]
    return sorted(hits, key=lambda hit: not seek.query.is_in(hit.title))


def offices(seek: Seeking) -> list[Hit]:
    hits = []
    for bench in court.benches(seek.me, court.sitting(seek.me), ()):
        names = ", ".join(each.name for each in bench.holders)
        if seek.query.is_in(bench.title, names):
            hits.append(Hit(bench.title, bench.url, names or "Vacant"))
    return hits


def boons(seek: Seeking) -> list[Hit]:
    known = readable(seek.me).annotate(owing=seek.name_of("debtor"), owed=seek.name_of("creditor"))
    return [
        Hit(
            f"{boon.owing or UNKNOWN.capitalize()} to {boon.owed or UNKNOWN}",
            seek.me.url("boon", boon.pk),
            dotted(f"{boon.rank.capitalize()} boon", boon.get_stage_display()),
            [boon.terms],
        )
        for boon in seek.among(known.exclude(stage=""), "terms", "rank", "owing", "owed")
    ]


def rumours(seek: Seeking) -> list[Hit]:
    me = seek.me
    if not me.is_staff:
        return [
            Hit(
                f"Heard on {long_date(each.sent_night)}",
                me.url("rumours_heard") + asking(" ".join(each.text.split()[:8])[:200]),
                texts=[each.text],
            )
            for each in seek.among(heard.heard_by(played_by(me)), "text")
        ]
    fields = ("text", "truth") if me.runs_scenes else ("text",)
    return [
        Hit(
            str(each),
            me.url("rumour", each.pk),
            each.get_stage_display(),
            [each.text, f"The truth: {each.truth}" if me.runs_scenes and each.truth else ""],
        )
        for each in seek.among(heard.kept_by(me).exclude(stage=Stage.DROPPED), *fields)
    ]


def actions(seek: Seeking) -> list[Hit]:
    me, fields = seek.me, ["words", "brings", "reply"]
    # Staff read what is held in the queue, but never what is held for their own characters.
    queued = ~Q(character__player=me) & ~Q(period__stage=PeriodStage.CANCELLED)
    found = filings_for(me).exclude(stage=FilingStage.WITHDRAWN)
    found = found.annotate(reply=only_if(GIVEN | queued if me.is_staff else GIVEN, "answer"))
    if me.runs_scenes:
        found, fields = found.annotate(aside=only_if(queued, "note")), [*fields, "aside"]
    hits = []
    for each in seek.among(
        found.select_related("character", "period"), *fields, beside=["character__name"]
    ):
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
