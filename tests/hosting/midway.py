"""Run inside an installation: a backup, during which another connection writes."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

from desk.backups import saving


def back_up_while_writing(path):
    records = saving._records

    def interrupted():
        # With no timeout, this fails at once if the backup holds the write lock.
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as other, other:
            other.execute("UPDATE chronicle_user SET name = 'Too Late'")
        yield from records()

    saving._records = interrupted
    saving.back_up(Path(path))
