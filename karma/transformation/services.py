"""A Luminary becoming supernatural.

Her player reads the title and reason of any entry that changes her sheet, so until she knows her
type no title says what is going on. Each act relies on the one before, so they reverse in order.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.text import capfirst

from chronicle.figures import listed
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.notices.services import tell_staff
from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.supernatural import Level
from karma.chapters.reading import current_chapter
from karma.transformation import rules
from karma.transformation.models import Course, Transformation
from karma.transformation.reading import latest_of, standing_lines, told
from karma.transformation.rules import CHOICES, MASTER_PASSION, POWER, TYPE
from sheets.characters.reading import may_play, refuse_unless, traits_of
from sheets.characters.staff import flag_own, tell_player
from sheets.models import Character, Creature
from sheets.traits.services import set_traits
from sheets.vitals.services import blood_limit

DISCOVERY = "Discovered something new"


def transform(
    storyteller: Member,
    character: Character,
    type_name: str,
    passion: str,
    *,
    at_once: bool = True,
    seen: Sequence[str] | None = None,
    **why: str,
) -> Transformation:
    """`seen` is the plan that her preview showed."""
    title = "Was transformed" if at_once else "Began a transformation, in secret"
    with open_entry(storyteller, "transformation.begin", title, **why) as entry:
        character = entry.load(character)
        check_may_give(entry, storyteller, character)
        earlier = latest_of(character)
        if earlier and earlier.under_way:
            raise Refusal(f"{character} is already changing. Finish or abandon that first.")
        if character.is_vampire:
            raise Refusal(f"{character} is supernatural already. Only a Luminary is transformed.")
        progress = _plan(entry, type_name, passion)
        if seen is not None and tuple(seen) != progress.planned:
            raise Refusal(f"The house rules have just changed {type_name}. Reload the page.")
        if earlier:
            entry.rely_on_value(earlier, "course")
        change = entry.create(Transformation(character=character, course=Course.UNDER_WAY.value))
        _write_plan(entry, change, progress)
        flag_own(entry, [character])
        if at_once:
            _reveal(entry, storyteller, change, character, progress.parts)
    return change


def reveal(storyteller: Member, change: Transformation, parts: Sequence[str], **why: str) -> None:
    """One step. With no parts it ends one that a house rule has left with nothing to give."""
    with open_entry(storyteller, "transformation.reveal", DISCOVERY, **why) as entry:
        change, character = _resume(entry, change)
        check_may_give(entry, storyteller, character)
        progress = change.progress
        owed = rules.owed(entry.chronicle.book, progress, traits_of(character))
        if not parts and (progress.hidden or owed):
            raise Refusal("Tick what she discovers in this step.")
        _refuse(rules.faults_of_step(progress, parts))
        _reveal(entry, storyteller, change, character, parts)
        flag_own(entry, [character])


def choose(member: Member, change: Transformation, picks: Mapping[Level, Sequence[str]]) -> None:
    """Her own Disciplines. A storyteller may choose for her at any step, which reveals them."""
    with open_entry(member, "transformation.choose", DISCOVERY) as entry:
        change, character = _resume(entry, change)
        refuse_unless(may_play(member, character), character)
        _check_rulebook(entry)
        book, by_staff = entry.chronicle.book, member.is_storyteller
        choices = rules.owed(book, change.progress, traits_of(character))
        if not (choices and (change.choosing or by_staff)):
            raise Refusal(f"{character} has nothing to choose now.")
        _refuse(rules.faults_of_picks(choices, picks))
        taken = [(c.level, name) for c in choices for name in c.among if name in picks[c.level]]
        groups = rules.rules_of(book).groups
        set_traits(entry, character, {(groups[level], name): 1 for level, name in taken})
        parts = [rules.part_for(level, name) for level, name in taken]
        _extend(entry, change, "chosen", parts)
        if CHOICES not in change.revealed:
            entry.set(change, "revealed", [*change.revealed, CHOICES])
        _settle(entry, change, character)
        names = listed([name for _, name in taken], len(taken))
        if change.known:
            entry.record.title = "Chose Disciplines of her own"
        if by_staff:
            flag_own(entry, [character])
            _tell(member, change, character, f"{character} has discovered {names}.")
        else:
            url = member.url("transformation", change.pk)
            tell_staff(entry.chronicle.pk, f"{character} chose {names}.", url, about=[character.pk])


def replan(
    storyteller: Member, change: Transformation, type_name: str, passion: str, **why: str
) -> None:
    """Plan afresh from the house rules as they now stand. What she has been shown stays hers."""
    with open_entry(storyteller, "transformation.plan", "Replanned a change", **why) as entry:
        change, character = _resume(entry, change)
        check_may_give(entry, storyteller, character)
        for part, was, now in (
            (TYPE, change.type_name, type_name),
            (MASTER_PASSION, change.passion, passion),
        ):
            if part in change.revealed and was != now:
                raise Refusal(f"She already knows of {was}. Reverse the step that revealed it.")
        before = change.progress
        _write_plan(entry, change, _plan(entry, type_name, passion))
        if change.progress == before:
            raise Refusal("Nothing was changed.")
        _settle(entry, change, character)
        flag_own(entry, [character])


def abandon(storyteller: Member, change: Transformation, **why: str) -> None:
    """Stop where she is. She keeps what was revealed, and hears nothing of the rest."""
    with open_entry(storyteller, "transformation.abandon", "Abandoned a change", **why) as entry:
        change, character = _resume(entry, change)
        if not storyteller.is_storyteller:
            raise Refusal("Only a storyteller abandons a transformation.")
        entry.set(change, "course", Course.ABANDONED.value)
        entry.set(change, "choosing", False)
        flag_own(entry, [character])


def check_may_give(entry: OpenEntry, storyteller: Member, character: Character) -> None:
    if not storyteller.is_storyteller:
        raise Refusal("Only a storyteller gives this.")
    _check_rulebook(entry)
    refuse_unless(storyteller.oversees(character.pk), character)


def _check_rulebook(entry: OpenEntry) -> None:
    if not entry.chronicle.book.supernatural:
        raise Refusal("This rulebook has no supernatural types.")


def _refuse(faults: Sequence[str]) -> None:
    if faults:
        raise Refusal(" ".join(faults))


def _plan(entry: OpenEntry, type_name: str, passion: str) -> rules.Progress:
    _refuse(rules.faults_of_plan(entry.chronicle.book, type_name, passion))
    return rules.plan(entry.chronicle.book, type_name, passion)


def _write_plan(entry: OpenEntry, change: Transformation, plan: rules.Progress) -> None:
    entry.set(change, "type_name", plan.type_name)
    entry.set(change, "passion", plan.passion)
    entry.set(change, "planned", list(plan.planned))


def _resume(entry: OpenEntry, change: Transformation) -> tuple[Transformation, Character]:
    change = entry.load(change)
    (character,) = entry.load_all(Character, [change.character_id])
    if not change.under_way:
        raise Refusal(f"There is nothing more to do for {character} here.")
    entry.rely_on(standing_lines(change).order_by("-pk").values_list("entry_id", flat=True)[:1])
    return change, character


def _reveal(
    entry: OpenEntry,
    storyteller: Member,
    change: Transformation,
    character: Character,
    parts: Sequence[str],
) -> None:
    book, traits = entry.chronicle.book, traits_of(character)
    progress, gains = rules.step(book, change.progress, traits, parts)
    parts = progress.revealed[len(change.revealed) :]
    if (TYPE in parts or POWER in parts) and not character.is_vampire:
        kinds = book.words.kinds
        words = {"was": capfirst(kinds[character.kind]), "now": capfirst(kinds[Creature.VAMPIRE])}
        entry.set(character, "kind", Creature.VAMPIRE.value, detail=words)
    if TYPE in parts:
        label = replace(character.describe("clan"), label=capfirst(book.words.clan))
        entry.set(character, "clan", change.type_name, described=label)
        entry.set(change, "known", True)
    set_traits(entry, character, gains)
    if POWER in parts:
        entry.set(character, "blood", blood_limit(book, character))
    entry.set(change, "doubled", list(progress.doubled))
    _extend(entry, change, "revealed", parts)
    _settle(entry, change, character)
    # One that she already had is no news, and naming it would hint at her type.
    news = [told(change, part) for part in parts if part not in (CHOICES, *progress.doubled)]
    said = [f"{character} has discovered {listed(news)}."] if news else []
    said += [f"{character} has Disciplines to choose."] if change.choosing else []
    if said:
        _tell(storyteller, change, character, " ".join(said))


def _extend(entry: OpenEntry, change: Transformation, field: str, parts: Sequence[str]) -> None:
    """The steps are read back from these lines."""
    if parts:
        chapter = current_chapter(entry.chronicle.pk)
        detail = {"parts": list(parts), "chapter": str(chapter or "")}
        detail |= {"was": "—", "now": ", ".join(parts)}
        entry.set(change, field, [*getattr(change, field), *parts], detail=detail)


def _settle(entry: OpenEntry, change: Transformation, character: Character) -> None:
    owed = rules.owed(entry.chronicle.book, change.progress, traits_of(character))
    entry.set(change, "choosing", bool(owed) and change.known and CHOICES in change.revealed)
    if not (owed or change.progress.hidden):
        entry.set(change, "course", Course.COMPLETE.value)


def _tell(storyteller: Member, change: Transformation, character: Character, text: str) -> None:
    url = storyteller.url("transformation", change.pk) if change.known else ""
    tell_player(storyteller, character, text, url)
