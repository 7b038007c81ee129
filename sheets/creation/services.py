"""A draft's way into play. Only approval changes game state."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from django.db import transaction

from chronicle import clock
from chronicle.dice.source import Dice, roll
from chronicle.figures import store_parts
from chronicle.journal.writing import lock, open_entry
from chronicle.members.reading import colleagues_of
from chronicle.models import Chronicle, Member, Role
from chronicle.notices.services import Word, tell, tell_some_staff
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.models import Character, Creature
from sheets.characters.services import Version, create_character
from sheets.creation import reading
from sheets.creation.choices import Choices
from sheets.creation.models import Draft, Stage

MOST_DRAFTS = 10
TEXTS = (
    *("name", "clan", "concept", "nature", "demeanor", "sire", "predator_type", "path"),
    *("known_as", "pronouns"),
)
# As a claimed clan. Left empty, she claims her true one.
NO_CLAN = "-"


class ChangedElsewhere(Refusal):
    """Another tab or device has saved this step since this page was drawn."""


def begin(member: Member, *, for_staff: bool = False) -> Draft:
    if member.role == Role.AUDITOR or (for_staff and not member.is_storyteller):
        raise Refusal("Your role cannot make that character.")
    with transaction.atomic():
        lock(member.chronicle_id)
        if reading.own_drafts(member).count() >= MOST_DRAFTS:
            raise Refusal(f"You have {MOST_DRAFTS} drafts already. Finish or discard one first.")
        return Draft.objects.create(
            chronicle_id=member.chronicle_id,
            author=member,
            for_staff=for_staff,
            changed_at=clock.now(),
        )


def save_step(
    author: Member,
    draft: Draft,
    step: str,
    values: Mapping[str, Any],
    *,
    seen: int,
    page: str,
    insist: bool = False,
) -> Draft:
    """Save one step's fields from the open page named `page`, drawn at revision `seen`.

    A page may always follow its own last save, so sending again after a lost reply is safe.
    """
    with _own(author, draft) as (_, draft):
        if not draft.is_open:
            stage = draft.get_stage_display().lower()
            way = " Withdraw her to make changes." if draft.stage == Stage.SUBMITTED else ""
            raise Refusal(f"{draft} has been {stage}, so this was not saved.{way}")
        picks = {name: value for name, value in {**draft.picks, **values}.items() if value}
        if picks == draft.picks:
            return draft
        revision, last_page = draft.saves.get(step, (0, page))
        if revision > seen and last_page != page and not insist:
            raise ChangedElsewhere(
                "This step was changed in another tab or on another device, so what you "
                "picked here is not saved."
            )
        draft.picks = picks
        draft.saves[step] = (draft.revision + 1, page)
        _keep(draft, draft.stage)
    return draft


def submit(author: Member, draft: Draft, *, seen: int) -> None:
    with _own(author, draft) as (chronicle, draft):
        if not draft.is_open:
            raise Refusal(f"{draft} has already been {draft.get_stage_display().lower()}.")
        _check_seen(draft, seen)
        if problems := reading.reckoning_of(chronicle, draft).problems:
            raise Refusal(f"She is not ready. {' '.join(each.text for each in problems[:3])}")
        _keep(draft, Stage.SUBMITTED)
        text, url = f"{author} submitted a new character: {draft}.", author.url("draft", draft.pk)
        tell_some_staff(colleagues_of(author), text, url)


def withdraw(author: Member, draft: Draft) -> None:
    with _own(author, draft) as (_, draft):
        if draft.stage != Stage.SUBMITTED:
            raise Refusal(f"{draft} is not waiting for an answer, so there is nothing to withdraw.")
        draft.note = ""
        _keep(draft, Stage.WRITING)


def discard(author: Member, draft: Draft) -> None:
    with _own(author, draft) as (_, draft):
        if draft.stage == Stage.APPROVED:
            raise Refusal(f"{draft} is already in play. Ask a storyteller to retire her.")
        draft.delete()


def send_back(storyteller: Member, draft: Draft, note: str, *, seen: int) -> None:
    # An entry checks her role under the lock. With no lines, it is not kept.
    with open_entry(storyteller, "sheet.return", "Returned a draft"):
        draft = _to_rule_on(storyteller, draft, seen)
        if not note.strip():
            raise Refusal("Say what should change, so that she can mend it.")
        draft.note = note
        _keep(draft, Stage.RETURNED)
        text = f"{storyteller} returned {draft}: {note}"
        _tell_author(storyteller, draft, text, storyteller.url("draft", draft.pk))


def approve(
    storyteller: Member,
    draft: Draft,
    *,
    seen: int,
    name: str = "",
    revealed: bool = True,
    xp: Decimal = Decimal(0),
    purse: int = 0,
    dice: Dice = roll,
    override: bool = False,
    reason: str = "",
    staff_note: str = "",
) -> Character:
    """Check her under today's rules and bring her into play. `name` replaces one that is taken."""
    with open_entry(
        storyteller, "sheet.create", "Approved a character", reason=reason, staff_note=staff_note
    ) as entry:
        draft = _to_rule_on(storyteller, draft, seen)
        if not draft.author.active:
            raise Refusal("Her player has left the chronicle. Return the draft to clear it away.")
        draft.picks["name"] = name or draft.picks.get("name", "")
        if not draft.picks["name"]:
            raise Refusal("She needs a name.")
        choices = reading.choices_of(entry.chronicle, draft)
        reckoning = reading.reckoning_of(entry.chronicle, draft)
        broken = [problem.text for problem in reckoning.problems]
        if broken and not override:
            raise Refusal(f"{' '.join(broken[:3])} Have that mended, or tick “Override the rules”.")
        entry.record.detail["freebies"] = store_parts(reckoning.freebies)
        blood = None
        if choices.book.creation.opening_blood == "die":
            blood = entry.record.detail["blood_die"] = dice(1)[0]
        player = None if draft.for_staff else draft.author_id
        details = {**details_of(choices), "player_id": player, "revealed": revealed}
        draft.character = character = create_character(
            storyteller,
            Version(details, choices.traits()),
            xp=xp,
            purse=purse if entry.chronicle.has_holdings else 0,
            blood=blood,
            override=override,
            reason=reason,
        )
        if broken:
            entry.depart_from(broken, instead=True)
        _keep(draft, Stage.APPROVED)
        text = f"{storyteller} approved {character}. {opening(choices.book, character)}".strip()
        _tell_author(storyteller, draft, text, storyteller.url("sheet", character.pk))
    return character


def opening(book: Rulebook, character: Character) -> str:
    """What is in her pool, if she has one."""
    return f"She wakes with {character.blood} {book.words.blood}." if character.is_vampire else ""


def details_of(choices: Choices) -> dict[str, Any]:
    claimed = choices.text("claimed_clan") or choices.text("clan")
    mortal = choices.book.creation.powers and not choices.type
    return {name: choices.text(name) for name in TEXTS} | {
        "kind": Creature.MORTAL if mortal else Creature.VAMPIRE,
        "generation": choices.generation,
        "claimed_clan": "" if claimed == NO_CLAN or not choices.book.has.clans else claimed,
    }


@contextmanager
def _own(author: Member, draft: Draft) -> Iterator[tuple[Chronicle, Draft]]:
    with transaction.atomic():
        chronicle = lock(author.chronicle_id)
        draft = _afresh(author, draft)
        if draft.author_id != author.pk or author.role == Role.AUDITOR:
            raise Refusal("Only her author can change a draft.")
        yield chronicle, draft


def _afresh(member: Member, draft: Draft) -> Draft:
    if found := reading.drafts_for(member).filter(pk=draft.pk).first():
        return found
    raise Refusal("That draft has been discarded.")


def _to_rule_on(storyteller: Member, draft: Draft, seen: int) -> Draft:
    draft = _afresh(storyteller, draft)
    if why_not := reading.why_not_rule(storyteller, draft):
        raise Refusal(why_not)
    _check_seen(draft, seen)
    return draft


def _check_seen(draft: Draft, seen: int) -> None:
    if draft.revision != seen:
        raise Refusal(f"{draft} has changed since you opened this page. Read her again first.")


def _keep(draft: Draft, stage: str) -> None:
    draft.stage, draft.changed_at = stage, clock.now()
    draft.revision += 1
    draft.save()


def _tell_author(storyteller: Member, draft: Draft, text: str, url: str) -> None:
    if draft.author_id != storyteller.pk:
        tell([Word(draft.author_id, text, url)])
