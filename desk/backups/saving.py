"""Backing up the whole installation. Uploads are rows too, so the database is all of it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from chronicle import clock
from chronicle.hosting.database import snapshot
from chronicle.hosting.files import replacing
from chronicle.models import Chronicle, User
from chronicle.refusal import Refusal
from desk.backups import archive, rows

# A session's key would sign in whoever read the file, and the others tell of running processes.
LEFT_OUT = ("sessions.Session", "chronicle.Courier", "desk.Tick")


def tables_in(registry: Apps) -> dict[str, type[Model]]:
    models = registry.get_models(include_auto_created=True)
    return {
        each._meta.db_table: each for each in models if each._meta.managed and not each._meta.proxy
    }


def back_up(path: Path) -> None:
    if path.is_file() and path.stat().st_size:
        if not archive.is_backup(path):
            raise Refusal(f"{path} exists and is not a backup, so it was left alone.")
        # After a lost disk, or on a new server, that file may be the only copy.
        if not (User.objects.exists() or Chronicle.objects.exists()):
            raise Refusal(
                f"This installation is empty, so the backup at {path} was left alone. "
                "To load that file, use “nightledger restore”. Otherwise check "
                "NIGHTLEDGER_DATA and DATABASE_URL, or choose another name."
            )
    with replacing(path) as file, snapshot():
        loader = MigrationLoader(connection)
        applied = sorted(set(loader.applied_migrations) & set(loader.graph.nodes))
        head = {"made_at": clock.now().isoformat(), "migrations": applied}
        archive.write(file, head, _records())


def _records() -> Iterator[Any]:
    for table, model in sorted(tables_in(apps).items()):
        if model._meta.label not in LEFT_OUT:
            fields = rows.columns_of(model)
            columns = [field.column for field in fields]
            yield {"table": table, "columns": columns, "last_id": rows.last_id(model)}
            yield from rows.read(model._base_manager.all(), fields)
