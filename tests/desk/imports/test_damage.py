"""A damaged file, all the way through: it is imported whole, or refused with nothing kept."""

from random import Random

import pytest
from django.db import transaction

from chronicle.refusal import Refusal
from desk.grapevine.writing import exchange_file
from desk.imports import jobs, opening
from desk.imports.cargo import Debt, Remark
from desk.imports.taking import take
from desk.imports.undoing import undo
from desk.spreadsheets.writing import roster_csv
from sheets.characters.reading import characters_for
from sheets.models import Character
from tests.desk.imports.flow import bring, sheet, xp

ODD = [b"-1", b"0", b"9" * 12, b"1e400", b"0.001", b"NaN", b"\0", b"x" * 300, b"", b"\xff", b'"']


def damaged(data, chance):
    if chance.random() < 0.15:
        return data[: chance.randrange(len(data))]
    for _ in range(chance.randint(1, 3)):
        figures = [place for place, byte in enumerate(data) if chr(byte).isdigit()]
        place = chance.choice(figures) if chance.random() < 0.7 else chance.randrange(len(data))
        data = data[:place] + chance.choice(ODD) + data[place + 1 :]
    return data


@pytest.mark.parametrize("writer", [exchange_file, roster_csv])
def test_it_is_all_or_nothing(live_game, writer):
    game, me, chance, imported = live_game, live_game.storyteller, Random(9), 0
    mara = sheet(player="Jo", totals=(5, 2), xp_history=[xp(2, 5)], remarks=[Remark("Notes", "Hi")])
    source = bring(game, mara, sheet("Ivo"), debts=[Debt("Ivo", "Mara Voss", "Minor")])
    data = writer(me, characters_for(me))
    undo(me, source)
    for _ in range(25):
        with transaction.atomic():
            try:
                cargo = opening.read(damaged(data, chance), me.chronicle.book, {})
                take(me, jobs.start(me, "damaged"), cargo, rehearse=False)
            except Refusal as refusal:
                assert str(refusal) and not Character.objects.exists()
            else:
                imported += 1
                assert game.differences() == []
            transaction.set_rollback(True)
    assert imported
