"""Our own exports, brought back to the chronicle that made them."""

from decimal import Decimal

import pytest

from desk.grapevine.writing import exchange_file
from desk.imports import jobs, opening
from desk.imports.cargo import Remark
from desk.imports.taking import take
from desk.spreadsheets.writing import roster_csv, workbook, xp_log_csv
from sheets.characters.reading import characters_for
from sheets.experience.services import award_xp
from sheets.notes.services import add_note
from tests.desk.imports.flow import bring, her, sheet, xp


@pytest.mark.parametrize("writer", [exchange_file, roster_csv, workbook, xp_log_csv])
def test_it_changes_nothing(live_game, writer):
    game, me = live_game, live_game.storyteller
    history = [xp(2, "4.5"), xp(2, "4.5"), xp(9, 0, -7, "Potence"), xp(None, 1), xp(9, 0, 0, "Hi")]
    remarks = [Remark("Biography", "Born at sea"), Remark("Notes", "A spy", secret=True)]
    mara = sheet(player="Jo", totals=(12, -3), xp_history=history, remarks=remarks)
    bring(game, mara, sheet("Ivo", totals=(9, 4)))
    ada = game.character(xp=7, clan="Toreador", concept="A painter")
    award_xp(me, [ada, her()], Decimal(2), category="Attendance", reason="Came")
    add_note(me, ada, "Owes the Prince")
    me.chronicle = game.chronicle
    cargo = opening.read(writer(me, characters_for(me)), game.chronicle.book, {})
    take(me, source := jobs.start(me, "ours"), cargo, rehearse=False)
    assert [each for each in source.findings if each[0] not in ("unchanged", "skipped")] == []
    assert (source.entry, source.made) == (None, [])
