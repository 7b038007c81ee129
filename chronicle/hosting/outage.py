"""Telling the database's trouble, which passes, from a fault in the code."""

import sqlite3

from django.db import InterfaceError, OperationalError

RETRY_AFTER = {"Retry-After": "5"}
# PostgreSQL's classes for a deadlock, and for a statement that is too big.
OUR_SQLSTATES = ("40", "54")


def outage(error: BaseException | None) -> str:
    """What to tell whoever met this error. Empty if it was not the database's."""
    if not isinstance(error, OperationalError | InterfaceError) or _is_ours(error.__cause__):
        return ""
    if "database is locked" in str(error):
        return "The server is busy with other changes."
    return "The database is not answering."


def _is_ours(cause: BaseException | None) -> bool:
    """Both drivers also call some mistakes in a query operational."""
    if getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
        return True
    return str(getattr(cause, "sqlstate", "")).startswith(OUR_SQLSTATES)
