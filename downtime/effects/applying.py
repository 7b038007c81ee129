"""Making an effect real: one entry of its own, written by the service that always does that."""

from collections.abc import Sequence

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Entry, Member
from chronicle.refusal import Refusal
from downtime.effects.models import Effect, Sort
from downtime.effects.reading import called
from downtime.effects.rules import OVERDRAWN, unforeseen
from salon.rumours.rules import Aim
from salon.rumours.services import spread
from salon.status import rulings
from sheets.blood.ghouls import renew_ghoul
from sheets.characters.staff import flag_own
from sheets.experience.cap import AWARD
from sheets.experience.services import award_xp
from sheets.items.cards import issue
from sheets.purchases.earning import earn
from sheets.purse import services as purse

ACTIONS = {
    Sort.XP: AWARD,
    Sort.BACKGROUND: "xp.earn",
    Sort.STATUS: "status.grant",
    Sort.ITEM: "item.issue",
    Sort.RUMOUR: "rumour.send",
    Sort.HOLD: "blood.renew",
}
NO_PURSES = "Holdings are turned off, so there are no purses."


class Unforeseen(Refusal):
    """The effect breaks rules that no override of its own covers."""

    def __init__(self, broken: Sequence[str]) -> None:
        super().__init__(" ".join(broken))
        self.broken = list(broken)


def apply(
    effect: Effect, releaser: Member, *, release: Entry | None = None, aim: Aim | None = None
) -> Entry:
    """The entry is in the name of whoever attached it, for as long as she is a storyteller."""
    author, filing = effect.attached_by, effect.filing
    notes = [f"An effect of {filing.character}'s {called(filing)}."]
    if not (author.active and author.is_storyteller):
        author = releaser
        notes.append("Whoever attached it is no longer a storyteller. The action's page names her.")
    if effect.override_reason:
        notes.append(f"Override: {effect.override_reason}")
    action, title = _heading(effect)
    why = {"reason": _reason(effect), "staff_note": " ".join(notes)}
    with open_entry(author, action, title, **why) as entry:
        _act(entry, author, effect, aim or effect.aim)
        flag_own(entry, [filing.character])
        if broken := unforeseen(entry.record.detail.get("departures", ()), effect.departures):
            raise Unforeseen(broken)
        entry.record.detail |= {"filing": filing.pk, "attached_by": effect.attached_by_id}
        entry.rely_on([release.pk] if release else [])
    return entry.record


def _heading(effect: Effect) -> tuple[str, str]:
    if effect.sort == Sort.MONEY:
        if effect.cents > 0:
            return "purse.receive", "Paid into the purse"
        return "purse.spend", "Paid from the purse"
    titles = {
        Sort.XP: f"Awarded {effect}",
        Sort.BACKGROUND: f"Earned {effect.name}",
        Sort.STATUS: "Granted Status",
        Sort.ITEM: "Issued an item card",
        Sort.RUMOUR: "A rumour went round",
        Sort.HOLD: "Renewed a ghoul",
    }
    return ACTIONS[Sort(effect.sort)], titles[Sort(effect.sort)]


def _reason(effect: Effect) -> str:
    # Other players read the reasons for a rumour and for Status, so these tell of no action.
    if effect.sort == Sort.RUMOUR:
        return ""
    if effect.sort == Sort.STATUS:
        return effect.text
    return f"In answer to her {called(effect.filing)}."


def _act(entry: OpenEntry, author: Member, effect: Effect, aim: Aim) -> None:
    """Each service is told to override, and the caller then judges the rules that it set aside."""
    her, reason = effect.filing.character, entry.record.reason
    match effect.sort:
        case Sort.XP:
            award_xp(
                author,
                [her],
                effect.xp,
                category=effect.heading,
                earned_on=effect.earned_on,
                past_cap="override",
                reason=reason,
            )
        case Sort.MONEY:
            _pay(entry, author, effect)
        case Sort.BACKGROUND:
            earn(author, her, (effect.heading, effect.name), override=True, reason=reason)
        case Sort.STATUS:
            ruling = rulings.Ruling(reason, effect.granted_by, effect.heading, override=True)
            rulings.grant(author, her, ruling, name=effect.name)
        case Sort.ITEM:
            card = {"name": effect.name, "text": effect.text, "secret": effect.secret}
            issue(author, her, ware=effect.ware, reason=reason, **card)
        case Sort.RUMOUR:
            spread(author, effect.text, aim, truth=effect.secret)
        case Sort.HOLD:
            assert effect.ghoul, "a hold names its ghoul"
            renew_ghoul(author, effect.ghoul, scene=reason)


def _pay(entry: OpenEntry, author: Member, effect: Effect) -> None:
    if not entry.chronicle.has_holdings:
        raise Refusal(NO_PURSES)
    if effect.cents > 0:
        purse.receive(author, effect.filing.character, effect.cents)
        return
    purse.spend(author, effect.filing.character, -effect.cents)
    if entry.record.override:
        entry.depart_from([OVERDRAWN])
