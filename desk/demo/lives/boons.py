"""A town in debt: a few elders hold most of the paper, and one promise has been broken."""

from random import Random

from chronicle.journal.writing import open_entry
from desk.demo.past import Troupe
from salon.boons import judging
from salon.boons.models import Boon
from salon.boons.recording import Debt, write_confirmed
from salon.boons.rules import Move, Stage
from salon.boons.services import make_move, record
from sheets.models import Character, State, Trait

FAVOURS = {
    "trivial": (
        "A lift home before dawn",
        "An introduction at Elysium",
        "The loan of a clean coat",
        "Looked the other way at the door",
    ),
    "minor": (
        "A month's hunting by the depot",
        "A day's shelter in the cellar",
        "A police report that went missing",
        "Spoke for her before the Primogen",
    ),
    "major": (
        "Buried the story of the motel fire",
        "Took the blame for the dead night clerk",
        "Gave up a haven to her",
    ),
    "blood": ("Opened a vein for her when she was starving",),
    "life": ("Dragged her in from the sunrise",),
}
HOW_COMMON = (5, 6, 3, 1, 0.5)


def play(troupe: Troupe, rng: Random) -> None:
    about = Character.objects.filter(
        chronicle_id=troupe.storyteller.chronicle_id, state=State.IN_PLAY, revealed=True
    ).select_related("player__chronicle")
    ada = about.get(pk=troupe.players[0][1].pk)
    others = list(about.exclude(pk=ada.pk).order_by("pk"))
    elders = [each for each in others if not each.player_id and each.is_vampire]
    # Played characters first; in a small cast the elders take their parts.
    cast = [each for each in others if each.player_id] + elders
    _old_debts(troupe, rng, [ada, *cast], elders)
    _a_promise_is_broken(troupe, cast)
    _a_boon_changes_hands(troupe, ada, cast)
    _two_quarrels(troupe, cast)
    _adas_affairs(troupe, ada, cast, elders[0])


def _agree(troupe: Troupe, debt: Debt) -> Boon:
    boon = record(troupe.voice(debt.creditor), debt)
    return make_move(troupe.voice(debt.debtor), boon, Move.CONFIRM) if boon.awaits else boon


def _old_debts(troupe: Troupe, rng: Random, town: list[Character], elders: list[Character]) -> None:
    lenders, debts = [*elders, *town[1:4]], []
    for debtor in town:
        for _ in range(rng.choice((1, 1, 2, 2, 3, 4))):
            creditor = rng.choice(lenders if rng.random() < 0.6 else town)
            (rank,) = rng.choices(list(FAVOURS), HOW_COMMON)
            if creditor != debtor:
                terms = rng.choice(FAVOURS[rank])
                debts.append(Debt(debtor, creditor, rank, terms, registered=rng.random() < 0.85))
    with open_entry(
        troupe.storyteller, "boon.record", "Boons were recorded", reason="From the Harpy's notebook"
    ) as entry:
        entry.record.override = True
        write_confirmed(entry, debts)


def _a_promise_is_broken(troupe: Troupe, cast: list[Character]) -> None:
    rated = Trait.objects.filter(character__in=cast, group="status", rating__gt=0)
    standing = set(rated.exclude(name="Acknowledged").values_list("character_id", flat=True))
    debtor = next((each for each in cast if each.pk in standing), cast[0])
    creditor = next(each for each in reversed(cast) if each != debtor)
    boon = _agree(
        troupe, Debt(debtor, creditor, "major", "Kept her name out of the coroner's book")
    )
    asker = troupe.voice(creditor)
    make_move(asker, boon, Move.CALL, words="Stand with me when the Primogen vote.")
    make_move(asker, boon, Move.BREAK, words="She voted with my enemies, before the whole court.")


def _a_boon_changes_hands(troupe: Troupe, ada: Character, cast: list[Character]) -> None:
    debtor, first = cast[1], cast[2]
    boon = _agree(troupe, Debt(debtor, first, "major", "Found the sire who had abandoned her"))
    make_move(
        troupe.voice(first), boon, Move.TRANSFER, to=ada, words="In place of a debt at cards."
    )
    repaid = _agree(troupe, Debt(first, debtor, "trivial", "A seat near the Prince"))
    make_move(troupe.voice(first), repaid, Move.CLAIM, words="Carried her letter to the coast.")
    make_move(troupe.voice(debtor), repaid, Move.REPAY)


def _two_quarrels(troupe: Troupe, cast: list[Character]) -> None:
    debtor, creditor = cast[-2], cast[1]
    if debtor == creditor:
        creditor = cast[0]
    voice = troupe.voice(debtor)
    settled = _agree(troupe, Debt(debtor, creditor, "minor", "A warning about the Sheriff"))
    make_move(voice, settled, Move.DISPUTE, words="The warning came a night late.")
    judging.rule(troupe.storyteller, settled, Stage.VOID, words="A late warning is no favour.")
    live = _agree(troupe, Debt(debtor, creditor, "minor", "The use of a safe telephone"))
    make_move(voice, live, Move.DISPUTE, words="The line was tapped, and she knew it.")


def _adas_affairs(troupe: Troupe, ada: Character, cast: list[Character], elder: Character) -> None:
    _agree(troupe, Debt(ada, elder, "minor", "Never asked where she was that night", False))
    _agree(troupe, Debt(troupe.lodger, ada, "trivial", "A door left unlocked at the mine", False))
    record(troupe.voice(cast[0]), Debt(ada, cast[0], "minor", "Got her out of the drunk tank"))
