"""Loading actions, reports and clues, within what the reader may see."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from chronicle.journal.display import Stored
from chronicle.models import Chronicle, Member, Period
from chronicle.periods.models import Stage
from salon.actions.models import Action, Clue, Cover, Report, Ruling
from salon.actions.rules import Deed, Trail, Verb
from sheets.characters.reading import characters_for
from sheets.models import Character, Trait
from sheets.seats.reading import in_use


def concealed(chronicle: Chronicle) -> set[tuple[int, str]]:
    """Who concealed in the last released period, and in which sphere."""
    released = Period.objects.filter(chronicle=chronicle, stage=Stage.RELEASED, imported=False)
    last = Subquery(released.order_by("-pk").values("pk")[:1])
    covers = Cover.objects.filter(period=last, points__gt=0)
    return set(covers.values_list("character_id", "sphere"))


def filed_in(period: Period | int) -> QuerySet[Action]:
    return Action.objects.filter(period=period, points__gt=0).order_by("pk")


def actions_for(member: Member) -> QuerySet[Action]:
    """With those withdrawn, so that a stale form can say what happened."""
    hers = Action.objects.filter(character__in=characters_for(member))
    return hers.select_related("character", "period", "target", "clue__report")


def rulings_in(period: Period | int) -> QuerySet[Ruling]:
    standing = Ruling.objects.filter(period=period, stands=True)
    return standing.exclude(action__points=0).order_by("pk")


def rulings_on(
    period: Period, character: Character, sphere: str, action: Action | None = None
) -> QuerySet[Ruling]:
    """Those on one action, or else those on her outcome in the sphere."""
    return rulings_in(period).filter(character=character, sphere=sphere, action=action)


def hidden_part_in(member: Member, period: Period) -> bool:
    """Whether someone she is shut out of holds Influence, or acted or was aimed at in it."""
    shut = member.shut_out_of
    acts = Action.objects.filter(Q(character__in=shut) | Q(target__in=shut), period=period)
    held = Trait.objects.filter(character__in=shut, group="influence", rating__gt=0)
    told = Report.objects.filter(character__in=shut, period=period)
    return bool(shut) and (held.exists() or acts.exists() or told.exists())


def reports_for(member: Member) -> QuerySet[Report]:
    hers = Report.objects.filter(character__in=characters_for(member), stands=True)
    return hers.select_related("period", "character")


def own_reports(member: Member, periods: Iterable[Period]) -> dict[int, list[Report]]:
    """Those of the characters whom she plays, by period and without their lines."""
    found: dict[int, list[Report]] = {}
    if in_use(member.chronicle):
        # The 0 keeps this at one query, with or without any period.
        ids = [0, *(each.pk for each in periods)]
        hers = reports_for(member).filter(character__player=member, period__in=ids)
        for report in hers.defer("lines").order_by("character__name"):
            found.setdefault(report.period_id, []).append(report)
    return found


def clues_of(character: Character) -> QuerySet[Clue]:
    return Clue.objects.filter(report__character=character, report__stands=True)


def open_clues(character: Character) -> QuerySet[Clue]:
    """What she saw or suffered and has not yet put a name to, the latest first."""
    solved = Clue.objects.filter(solves=OuterRef("pk"), report__stands=True)
    unsolved = clues_of(character).filter(~Exists(solved), solves=None)
    return unsolved.select_related("report__period").order_by("-report_id", "line")


def trail_of(clue: Clue) -> Trail:
    line = clue.report.lines[clue.line]
    return Trail(clue.pk, clue.actor_id, clue.conceal, line["text"], line.get("whom"))


def deed_of(action: Action) -> Deed:
    return Deed(
        action.pk or 0,
        action.character_id,
        action.sphere,
        Verb(action.verb),
        action.points,
        action.target_id,
        trail_of(action.clue) if action.clue else None,
        action.words,
    )


def cast(chronicle: Chronicle, ids: Iterable[int | None]) -> dict[int, Character]:
    # The 0 keeps this at one query, with or without anyone to look up.
    return Character.objects.filter(chronicle=chronicle).in_bulk({0, *filter(None, ids)})


def targets_in(reader: Member, lines: Iterable[Stored]) -> dict[int, str]:
    """By line, whom its action was aimed at. No line stores that, and only staff are told."""
    filed = {line.id: line.subject_id for line in lines if line.subject == Action.subject}
    if not (filed and reader.is_staff):
        return {}
    actions = reader.sift(Action.objects.filter(pk__in=set(filed.values())), "target")
    aimed = {
        pk: f"{'To' if verb == Verb.LEND else 'On'} {name}"
        for pk, verb, name in actions.values_list("pk", "verb", "target__name")
        if name
    }
    return {line: aimed[pk] for line, pk in filed.items() if pk in aimed}
