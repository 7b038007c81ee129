from chronicle.journal.writing import Actor, open_entry
from chronicle.refusal import Refusal
from sheets.characters.staff import flag_own
from sheets.models import Character, Coterie


def form_coterie(actor: Actor, name: str) -> Coterie:
    with open_entry(actor, "coterie.form", "Formed a coterie") as entry:
        check_coterie_name(actor.chronicle_id, name, None)
        return entry.create(Coterie(name=name))


def rename_coterie(actor: Actor, coterie: Coterie, name: str) -> None:
    with open_entry(actor, "coterie.rename", "Renamed a coterie") as entry:
        check_coterie_name(actor.chronicle_id, name, coterie.pk)
        entry.set(entry.load(coterie), "name", name)


def join_coterie(actor: Actor, character: Character, coterie: Coterie) -> None:
    with open_entry(actor, "coterie.join", "Joined a coterie") as entry:
        character = entry.load(character)
        entry.set(character, "coterie_id", entry.load(coterie).pk)
        flag_own(entry, [character])


def leave_coterie(actor: Actor, character: Character, coterie: Coterie) -> None:
    with open_entry(actor, "coterie.leave", "Left a coterie") as entry:
        character = entry.load(character)
        if character.coterie_id != coterie.pk:
            raise Refusal(f"{character} is no longer in {coterie}.")
        entry.set(character, "coterie_id", None)
        flag_own(entry, [character])


def check_coterie_name(chronicle_id: int, name: str, pk: int | None) -> None:
    if Coterie.rows_of(chronicle_id).filter(name__iexact=name).exclude(pk=pk).exists():
        raise Refusal(f"Another coterie is already called {name}.")
