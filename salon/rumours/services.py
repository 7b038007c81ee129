"""Writing, holding, sending and withdrawing a rumour."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from django.urls import reverse

from chronicle import clock
from chronicle.figures import listed
from chronicle.journal.writing import SHUT_OUT, Actor, OpenEntry, open_entry
from chronicle.models import Member, Period
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from salon.rumours.models import Hearing, Rumour, Stage
from salon.rumours.reading import Earshot, Preview, awaited_periods, held_for
from salon.rumours.rules import Aim
from sheets.characters.staff import flag_own
from sheets.items.approval import check_approver
from sheets.models import Character


@dataclass(frozen=True)
class Wording:
    text: str
    aim: Aim = field(default_factory=Aim)
    truth: str = ""


def save_draft(
    member: Member, wording: Wording, rumour: Rumour | None = None, *, revision: int | None = None
) -> Rumour:
    """A held rumour that is saved is no longer held: nobody has confirmed who hears it."""
    with open_entry(member, "rumour.draft", "Drafted a rumour") as entry:
        rumour, _ = _write(entry, member, wording, rumour, revision)
        keep(rumour, previewed=[])
        if rumour.stage == Stage.HELD:
            entry.record.title = "Took back a held rumour"
            waits = rumour.proposer and not rumour.proposer.is_gone
            entry.set(rumour, "stage", (Stage.PROPOSED if waits else Stage.DRAFT).value)
            entry.set(rumour, "period_id", None)
    return rumour


def send(
    member: Member,
    wording: Wording,
    rumour: Rumour | None = None,
    *,
    seal: str,
    revision: int | None = None,
    hold_for: Period | None = None,
) -> Rumour:
    """Send it now, or at a period's release. `seal` is that of the preview which she read."""
    action, title = ("hold", "Held a rumour") if hold_for else ("send", "A rumour went round")
    with open_entry(member, f"rumour.{action}", title) as entry:
        entry.for_everyone = True
        rumour, preview = _write(entry, member, wording, rumour, revision)
        if rumour.proposer:
            check_approver(entry, member, rumour.proposer)
        if not preview.hearers:
            raise Refusal("Nobody would hear it. Aim it at someone who is in play.")
        if preview.seal != seal:
            raise Refusal(
                "Those who would hear it are not those whom the preview showed. "
                "Read the list again, then send it."
            )
        if not member.oversees(rumour.proposer_id, *wording.aim.characters):
            raise Refusal(SHUT_OUT)
        named = set(wording.aim.characters).intersection(preview.ids)
        flag_own(entry, entry.load_all(Character, named))
        if rumour.stage == Stage.PROPOSED:
            tell_proposer(entry, rumour, "has been taken up.")
        if hold_for and not awaited_periods(entry.chronicle).filter(pk=hold_for.pk).exists():
            raise Refusal(f"{hold_for} no longer awaits release. Send the rumour now instead.")
        entry.set(rumour, "period_id", hold_for.pk if hold_for else None)
        if hold_for:
            entry.set(rumour, "stage", Stage.HELD.value)
        else:
            _deliver(entry, [rumour])
    return rumour


def spread(actor: Actor, text: str, aim: Aim, *, truth: str = "") -> Rumour:
    """Send a rumour as part of the caller's entry, which has authorised and previewed it."""
    with open_entry(actor, "rumour.send", "A rumour went round") as entry:
        rumour = _begin(entry, Stage.DRAFT)
        _reword(entry, rumour, Wording(text, aim, truth))
        # With nobody left to hear it, it stays a draft and does not stop the caller's act.
        _deliver(entry, [rumour])
    return rumour


def release_held(entry: OpenEntry, period: Period) -> None:
    _deliver(entry, entry.load_all(Rumour, held_for(period).values_list("pk", flat=True)))


def withdraw(member: Member, rumour: Rumour, *, reason: str, staff_note: str = "") -> None:
    why = {"reason": reason, "staff_note": staff_note}
    with open_entry(member, "rumour.withdraw", "A rumour was withdrawn", **why) as entry:
        entry.for_everyone = True
        _require_staff(member)
        rumour = entry.load(rumour)
        if rumour.stage != Stage.SENT:
            raise Refusal(f"Only a sent rumour can be withdrawn, and this one is {rumour.stage}.")
        if not reason.strip():
            raise Refusal("Say why it is withdrawn. Those who heard it read your reason.")
        entry.set(rumour, "stage", Stage.WITHDRAWN.value)
        standing = rumour.hearings.filter(heard=True).values_list("pk", flat=True)
        hearings = entry.load_all(Hearing, standing)
        with entry.routine():
            for hearing in hearings:
                entry.set(hearing, "heard", False)
        hearers = entry.load_all(Character, [each.character_id for each in hearings])
        _tell_players(entry, hearers, "A rumour heard by ", f" has been withdrawn: {reason}")


def discard(member: Member, rumour: Rumour) -> None:
    with open_entry(member, "rumour.discard", "Discarded a draft rumour") as entry:
        _require_staff(member)
        rumour = entry.load(rumour)
        if rumour.stage != Stage.DRAFT:
            raise Refusal(f"Only a draft can be discarded, and this one is {rumour.stage}.")
        entry.set(rumour, "stage", Stage.DROPPED.value)


def note_truth(member: Member, rumour: Rumour, truth: str, *, revision: int | None = None) -> None:
    with open_entry(member, "rumour.note", "Noted the truth of a rumour") as entry:
        _require_staff(member)
        rumour = entry.load(rumour)
        _check_revision(rumour, revision)
        keep(rumour, truth=truth)


def keep(rumour: Rumour, **prose: Any) -> None:
    """Save what the journal does not hold. The caller has the lock."""
    prose["revision"] = rumour.revision + 1
    for name, value in prose.items():
        setattr(rumour, name, value)
    rumour.save(update_fields=list(prose))


def tell_proposer(entry: OpenEntry, rumour: Rumour, what: str) -> None:
    if rumour.proposer:
        _tell_players(entry, [rumour.proposer], "The rumour that ", f" proposed {what}")


def _require_staff(member: Member) -> None:
    if not member.runs_scenes:
        raise Refusal("Storytellers and narrators write rumours. A player can propose one.")


def _begin(entry: OpenEntry, stage: Stage) -> Rumour:
    author = entry.record.actor
    return entry.create(Rumour(stage=stage.value, author=author, written_at=clock.now()))


def _write(
    entry: OpenEntry, member: Member, wording: Wording, rumour: Rumour | None, revision: int | None
) -> tuple[Rumour, Preview]:
    _require_staff(member)
    rumour = entry.load(rumour) if rumour else _begin(entry, Stage.DRAFT)
    if not rumour.is_unsent:
        raise Refusal(f"That rumour was {rumour.stage}, so it cannot be changed. Write another.")
    if rumour.proposer_id and not member.is_storyteller:
        raise Refusal("A player proposed this rumour, so a storyteller answers it.")
    _check_revision(rumour, revision)
    return rumour, _reword(entry, rumour, wording)


def _check_revision(rumour: Rumour, seen: int | None) -> None:
    if seen is not None and seen != rumour.revision:
        raise Refusal(
            f"Someone changed this rumour after you opened it. It now reads “{rumour.text}”"
            f"{f', and its truth “{rumour.truth}”' if rumour.truth else ''}. "
            "Send yours again to replace that."
        )


def _reword(entry: OpenEntry, rumour: Rumour, wording: Wording) -> Preview:
    if not wording.text.strip():
        raise Refusal("A rumour needs words.")
    actor = entry.record.actor
    preview = Earshot(entry.chronicle, actor.shut_out_of if actor else ()).preview(wording.aim)
    keep(
        rumour,
        text=wording.text,
        truth=wording.truth,
        aimed=asdict(wording.aim),
        aim_in_words=preview.in_words,
        previewed=preview.ids,
    )
    return preview


def _deliver(entry: OpenEntry, rumours: Iterable[Rumour]) -> None:
    told: set[Character] = set()
    for rumour in rumours:
        hearers = [her for her in entry.load_all(Character, rumour.previewed) if not her.is_gone]
        if not hearers:
            entry.set(rumour, "stage", Stage.DRAFT.value)
            entry.set(rumour, "period_id", None)
            continue
        entry.set(rumour, "stage", Stage.SENT.value)
        keep(rumour, sent_at=clock.now(), sent_night=entry.chronicle.night)
        # A sending that was reversed has left its rows behind.
        earlier = entry.load_all(Hearing, rumour.hearings.values_list("pk", flat=True))
        rows = {hearing.character_id: hearing for hearing in earlier}
        with entry.routine():
            entry.create_all(
                [Hearing(rumour=rumour, character=her) for her in hearers if her.pk not in rows]
            )
            for her in hearers:
                if her.pk in rows:
                    entry.set(rows[her.pk], "heard", True)
        told.update(hearers)
    _tell_players(entry, told, "A rumour has reached ", ".")


def _tell_players(
    entry: OpenEntry, characters: Collection[Character], before: str, after: str
) -> None:
    """One notice for each player. It never quotes the rumour, which may yet be withdrawn."""
    names = defaultdict(list)
    for her in characters:
        if her.player_id and her.player_id != entry.record.actor_id:
            names[her.player_id].append(her.name)
    url = reverse("rumours_heard", args=[entry.chronicle.slug])
    tell(Word(pk, f"{before}{listed(sorted(hers))}{after}", url) for pk, hers in names.items())
