"""Django's SQLite backend, with this process's writers served in the order that they came.

SQLite's own wait sleeps and tries again, ever more seldom, so under load a newcomer gets in
ahead of whoever has waited longest. It is left to deal with other processes.
"""

import re
import sqlite3
from collections.abc import Callable
from threading import Event
from typing import Any

from django.db.backends.sqlite3 import base

from chronicle.hosting.sqlite3 import casing
from chronicle.hosting.sqlite3.turns import Turns

# A write that this misses still waits, in SQLite's own way.
WRITES = re.compile(r"\s*(BEGIN IMMEDIATE|INSERT|UPDATE|DELETE)\b", re.IGNORECASE)

_turns_by_file: dict[str, Turns] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    _turn: tuple[Turns, Event] | None = None

    @property
    def turns(self) -> Turns:
        return _turns_by_file.setdefault(str(self.settings_dict["NAME"]), Turns())

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        opened: sqlite3.Connection = super().get_new_connection(conn_params)
        casing.teach(opened)
        return opened

    def create_cursor(self, name: str | None = None) -> "Cursor":
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        cursor.database = self
        return cursor

    def in_turn(self, run: Callable[[str, Any], Any], query: str, params: Any) -> Any:
        if not self._in_transaction() and WRITES.match(query):
            turns, seconds = self.turns, self.settings_dict["OPTIONS"]["timeout"]
            if not (ticket := turns.take(seconds)):
                raise sqlite3.OperationalError(f"database is locked: no turn in {seconds} s")
            self._turn = turns, ticket
        try:
            return run(query, params)
        finally:
            self._pass_on_if_done()

    def _commit(self) -> None:
        try:
            super()._commit()  # type: ignore[misc]
        finally:
            self._pass_on_if_done()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._pass_on_if_done()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._pass_on_if_done()

    def _in_transaction(self) -> bool:
        """By SQLite's account and not Django's, since it ends one itself on a full disk."""
        try:
            return bool(self.connection and self.connection.in_transaction)
        except sqlite3.ProgrammingError:
            # The connection is closed.
            return False

    def _pass_on_if_done(self) -> None:
        if self._turn and not self._in_transaction():
            (turns, ticket), self._turn = self._turn, None
            turns.give_back(ticket)


class Cursor(base.SQLiteCursorWrapper):
    database: DatabaseWrapper

    def execute(self, query: str, params: Any = None) -> Any:
        return self.database.in_turn(super().execute, query, params)

    def executemany(self, query: str, param_list: Any) -> Any:
        return self.database.in_turn(super().executemany, query, param_list)
