"""Holding a night open, written but not committed, so that a kill is sure to land inside it."""

import time
from importlib import import_module
from pathlib import Path
from typing import Any

from django.apps import AppConfig
from django.conf import settings

# Each logs its turn as the last step of the night's transaction.
TURNERS = ("downtime.night.orders", "downtime.night.schedule")
HOLD_SECONDS = 120


def _file(name: str) -> Path:
    return Path(settings.DATA_FOLDER) / f"snare-{name}"


def arm() -> None:
    _file("sprung").unlink(missing_ok=True)
    _file("armed").touch()


def has_sprung() -> bool:
    return _file("sprung").exists()


class Snare(AppConfig):
    name = "benchmarks.soak"

    def ready(self) -> None:
        for name in TURNERS:
            _lay(import_module(name))


def _lay(turner: Any) -> None:
    log_turn = turner.log_turn

    def snared(*arguments: Any) -> None:
        if _file("armed").exists():
            _file("armed").rename(_file("sprung"))
            time.sleep(HOLD_SECONDS)
        log_turn(*arguments)

    turner.log_turn = snared
