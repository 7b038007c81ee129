"""Drinking from another character, and the bond that it makes."""

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.blood.models import Bond
from sheets.characters.staff import flag_own, tell_player
from sheets.models import Character
from sheets.vitals.services import blood_limit


def drink(entry: OpenEntry, drinker: Character, donor: Character, points: int = 1) -> None:
    """Move blood from the donor to the drinker. What she has no room for is lost."""
    drinker, donor = entry.load(drinker), entry.load(donor)
    if drinker == donor:
        raise Refusal("Nobody can drink from herself.")
    if donor.blood < points:
        # Either player may read this, so it gives away neither a name nor a figure.
        raise Refusal("The donor has too little blood to give, and must feed first.")
    room = max(blood_limit(entry.chronicle.book, drinker) - drinker.blood, 0)
    entry.add(donor, "blood", -points)
    entry.add(drinker, "blood", min(points, room))
    if donor.is_vampire:
        count_drink(entry, drinker, donor)


def count_drink(entry: OpenEntry, thrall: Character, regnant: Character) -> None:
    night, bond = entry.chronicle.night, _between(entry, thrall, regnant)
    if not bond:
        entry.create(Bond(thrall=thrall, regnant=regnant, steps=1, last_drink=night))
        return
    if bond.steps:
        # A drink that adds no step would have added one, but for the entry before it.
        entry.rely_on_value(bond, "steps")
    if not bond.steps or bond.last_drink != night:
        full = max(entry.chronicle.book.blood.bond_drinks, bond.steps)
        entry.set(bond, "steps", min(bond.steps + 1, full))
        entry.set(bond, "last_drink", night)


def _between(entry: OpenEntry, thrall: Character, regnant: Character) -> Bond | None:
    bond = Bond.objects.filter(thrall=thrall, regnant=regnant).first()
    return entry.load(bond) if bond else None


def set_bond(
    storyteller: Member,
    thrall: Character,
    regnant: Character,
    steps: int,
    *,
    seen: int,
    reason: str,
    staff_note: str = "",
) -> None:
    title = "Set a blood bond" if steps else "Broke a blood bond"
    with open_entry(
        storyteller, "blood.bond", title, reason=reason, staff_note=staff_note
    ) as entry:
        thrall, regnant = entry.load(thrall), entry.load(regnant)
        bond, full = _between(entry, thrall, regnant), entry.chronicle.book.blood.bond_drinks
        now = bond.steps if bond else 0
        if not storyteller.is_storyteller:
            raise Refusal("Only a storyteller sets or breaks a bond.")
        if now != seen:
            raise Refusal(f"That bond now stands at {now}. Open it from the Blood tab.")
        if not 0 <= steps <= full or steps == now:
            raise Refusal(f"That bond stands at {now}. Choose another step, from 0 to {full}.")
        if steps and (thrall == regnant or not regnant.is_vampire):
            raise Refusal("A bond is to a vampire, and not to herself.")
        if steps and (thrall.is_gone or regnant.is_gone):
            raise Refusal("Both must be in the chronicle still: one is retired or destroyed.")
        if bond:
            entry.set(bond, "steps", steps)
        else:
            entry.create(Bond(thrall=thrall, regnant=regnant, steps=steps))
        entry.record.override = True
        flag_own(entry, [thrall, regnant])
        tell_player(storyteller, thrall, f"{thrall}: {title.lower()}. {reason}")
