"""Filing, editing and withdrawing an action."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from django.db.models import Max

from chronicle import clock
from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Chronicle, Member, Period
from chronicle.notices.services import tell_some_staff
from chronicle.periods.models import Stage
from chronicle.periods.moments import spoken
from chronicle.refusal import Refusal
from downtime.filed.models import ActionKind, Concern, Edition, Filing, FilingStage
from downtime.filed.reading import filed_in, terms_of
from downtime.filed.rules import Terms
from downtime.town.models import Site
from salon.actions.filing import refuse_or_override
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.staff import tell_player
from sheets.models import Character
from sheets.roster.naming import public_name


@dataclass(frozen=True)
class About:
    """The fields of a `Concern`."""

    called: str
    character_id: int | None = None
    site_id: int | None = None
    sphere: str = ""

    @classmethod
    def of(cls, thing: Character | Site | str) -> "About":
        if isinstance(thing, Character):
            return cls(public_name(thing), character_id=thing.pk)
        if isinstance(thing, Site):
            return cls(thing.name, site_id=thing.pk)
        return cls(thing, sphere=thing)


@dataclass(frozen=True)
class Plan:
    kind: str
    words: str
    brings: str = ""
    brought: Sequence[str] = ()
    # Characters, sites, and spheres by name.
    concerns: Sequence[Character | Site | str | About] = ()


def file(
    member: Member, character: Character, period: Period, plan: Plan, *, regardless: str = ""
) -> Filing:
    """`regardless` is a storyteller's reason to file late, or beyond the allowance."""
    with open_entry(member, "filing.file", "Filed a downtime action") as entry:
        character, period, terms = _admit(entry, member, character, period, regardless)
        refuse_or_override(entry, member, character, fullness(period, character, terms), regardless)
        edition = _edition(entry, plan)
        filing = entry.create(Filing(period=period, character=character, filed_at=clock.now()))
        edition.filing, edition.number = filing, 1
        edition.save()
        take_wording(filing, edition)
        _tell_player(member, filing, character, "filed")
    return filing


def edit(
    member: Member, filing: Filing, plan: Plan, *, regardless: str = "", seen: int | None = None
) -> Filing:
    """`seen` is the edition that she began from."""
    with open_entry(member, "filing.edit", "Edited a downtime action") as entry:
        filing = _standing(entry, filing)
        character, _, _ = _admit(entry, member, filing.character, filing.period, regardless)
        if seen not in (None, filing.edition):
            raise Refusal("It has been edited since you began. Read it, then file to replace it.")
        new, old = _edition(entry, plan), filing.editions.get(number=filing.edition)
        if all(getattr(new, each) == getattr(old, each) for each in (*WORDING, "concerns")):
            return filing
        new.filing = filing
        new.number = filing.editions.aggregate(last=Max("number"))["last"] + 1
        new.save()
        entry.set(filing, "edition", new.number)
        take_wording(filing, new)
        _tell_player(member, filing, character, "edited")
        _tell_answerer(member, filing, f"{character} edited an action that you were answering.")
    return filing


def withdraw(member: Member, filing: Filing, *, regardless: str = "") -> Filing:
    with open_entry(member, "filing.withdraw", "Withdrew a downtime action") as entry:
        filing = _standing(entry, filing)
        character, _, _ = _admit(entry, member, filing.character, filing.period, regardless)
        entry.set(filing, "stage", FilingStage.WITHDRAWN.value)
        _tell_player(member, filing, character, "withdrew")
        _tell_answerer(member, filing, f"{character} withdrew an action that you were answering.")
    return filing


def lateness(chronicle: Chronicle, period: Period, terms: Terms) -> str:
    """Why she can no longer file, edit or withdraw, if she cannot."""
    if period.stage == Stage.CANCELLED:
        return f"{period} was cancelled. Wait for the next period."
    if terms.open_at(clock.now()):
        return ""
    when = spoken(terms.deadline, chronicle.zone)
    ended = f"The extension for {period} ended" if terms.extended else f"{period} closed"
    way = "Wait" if terms.released else "Ask a storyteller for an extension, or wait"
    return f"{ended} on {when}. {way} for the next period."


def fullness(period: Period, character: Character, terms: Terms) -> str:
    if filed_in(period).filter(character=character).count() < terms.allowance:
        return ""
    way = "Withdraw one, or ask" if terms.allowance else "Ask"
    return (
        f"{character} may file {counted(terms.allowance, 'action')} in {period}, and has none "
        f"left. {way} a storyteller for a larger allowance."
    )


WORDING = ("kind", "words", "brings", "brought")


def take_wording(filing: Filing, edition: Edition) -> None:
    """An answer to other words is no longer ready."""
    changes = {name: getattr(edition, name) for name in WORDING}
    changes |= {"ready": False, "edited_at": edition.at if edition.number > 1 else None}
    Filing.objects.filter(pk=filing.pk).update(**changes)
    for name, value in changes.items():
        setattr(filing, name, value)
    filing.about.all().delete()
    Concern.objects.bulk_create(Concern(filing=filing, **each) for each in edition.concerns)


def _edition(entry: OpenEntry, plan: Plan) -> Edition:
    if plan.kind not in ActionKind.values:
        raise Refusal("Choose what kind of action this is.")
    if not plan.words.strip():
        raise Refusal("Say what she does, in your own words.")
    about = dict.fromkeys(a if isinstance(a, About) else About.of(a) for a in plan.concerns)
    entry.load_all(Character, [each.character_id for each in about if each.character_id])
    entry.load_all(Site, [each.site_id for each in about if each.site_id])
    return Edition(
        kind=str(plan.kind),
        words=plan.words.strip(),
        brings=plan.brings.strip(),
        brought=list(plan.brought),
        concerns=[asdict(each) for each in about],
        at=clock.now(),
    )


def _admit(
    entry: OpenEntry, member: Member, character: Character, period: Period, regardless: str
) -> tuple[Character, Period, Terms]:
    character, period = entry.load(character), entry.load(period)
    refuse_unless(may_play(member, character), character)
    terms = terms_of(period, character)
    late = lateness(entry.chronicle, period, terms)
    refuse_or_override(entry, member, character, late, "" if terms.released else regardless)
    return character, period, terms


def _standing(entry: OpenEntry, filing: Filing) -> Filing:
    filing = entry.load(filing)
    if not filing.stands:
        raise Refusal(f"That action is {filing.stage}. File it afresh if she still means to do it.")
    return filing


def _tell_player(actor: Member, filing: Filing, character: Character, did: str) -> None:
    text = f"{actor} {did} a downtime action for {character}."
    tell_player(actor, character, text, actor.url("filing", filing.pk))


def _tell_answerer(actor: Member, filing: Filing, text: str) -> None:
    at_work = Member.objects.filter(pk__in=(filing.assignee_id, filing.answered_by_id), active=True)
    url = actor.url("answer_action" if filing.stands else "filing", filing.pk)
    others = (each for each in at_work if each.runs_scenes and each != actor)
    tell_some_staff(others, text, url, about=[filing.character_id])
