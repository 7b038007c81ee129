"""The audit beside play."""

import threading
from contextlib import nullcontext

import pytest
from django.db import connection

from chronicle.journal import replay
from sheets.purse.services import spend
from tests.support.game import fresh
from tests.support.waiting import PATIENCE


@pytest.mark.parametrize("guarded", [True, False])
def test_play_during_an_audit_is_neither_held_up_nor_taken_for_an_edit(
    transactional_db, game, monkeypatch, guarded
):
    ada = game.character(purse=1000)

    def pay():
        spend(game.player, ada, 300)
        connection.close()

    def interrupted(model, chronicle_id, histories=replay._replay):
        found = list(histories(model, chronicle_id))
        if model is type(ada):
            (payer := threading.Thread(target=pay)).start()
            payer.join(PATIENCE)
        yield from found

    monkeypatch.setattr(replay, "_replay", interrupted)
    if not guarded:
        monkeypatch.setattr(replay, "snapshot", nullcontext)

    assert bool(game.differences()) != guarded
    assert fresh(ada).purse == 700
