"""Blood bonds. One that is already here is never moved by a file."""

from collections.abc import Sequence

from chronicle.figures import counted
from chronicle.models import Line
from desk.imports.cargo import Tie
from desk.imports.run import Run
from desk.imports.world.keeping import Keeper, absent
from sheets.blood.models import Bond
from sheets.models import Character

KIND = "Blood bonds"


def take_in(run: Run, keeper: Keeper, ties: Sequence[Tie]) -> None:
    if not ties:
        return
    entry, full = run.entry, run.chronicle.book.blood.bond_drinks
    ids = Bond.rows_of(run.chronicle.pk).values_list("pk", flat=True)
    bonds = {(bond.thrall_id, bond.regnant_id): bond for bond in entry.load_all(Bond, ids)}
    for tie in ties:
        what = f"{tie.thrall} is bound to {tie.regnant or 'someone'}, at strength {tie.strength}"
        if keeper.shut_out(what, tie.thrall, tie.regnant):
            continue
        thrall, regnant = run.character(tie.thrall), run.character(tie.regnant)
        if not thrall or not regnant:
            why = absent(*(name for name in (tie.thrall, tie.regnant) if not run.character(name)))
            keeper.instead(what, why, on=thrall or regnant)
            continue
        if why := _obstacle(thrall, regnant, tie.strength):
            keeper.instead(what, why, on=thrall)
            continue
        pair, steps = (thrall.pk, regnant.pk), min(tie.strength, full)
        if tie.strength > full:
            keeper.instead(what, f"A full bond here is {counted(full, 'step')}.", on=thrall)
        bond = bonds.get(pair)
        if bond and bond.steps == steps:
            run.unchanged(KIND, what)
        elif bond and (bond.steps or _was_played(bond)):
            run.skipped(what, f"That bond stands at {bond.steps} here. Set it on her Blood tab.")
        else:
            if bond:
                entry.set(bond, "steps", steps)
            else:
                bonds[pair] = entry.create(Bond(thrall=thrall, regnant=regnant, steps=steps))
            run.added(KIND, f"{thrall} is bound to {regnant}", counted(steps, "step"))


def _obstacle(thrall: Character, regnant: Character, strength: int) -> str:
    if thrall == regnant or not regnant.is_vampire:
        return "A bond is to a vampire, and not to herself."
    if thrall.is_gone or regnant.is_gone:
        return f"{thrall if thrall.is_gone else regnant} has left play."
    return "" if strength > 0 else "It has no strength."


def _was_played(bond: Bond) -> bool:
    """Whether an empty bond was broken, as against undone."""
    lines = Line.objects.filter(subject=Bond.subject, subject_id=bond.pk)
    return lines.filter(entry__reverses=None, entry__reversal=None).exists()
