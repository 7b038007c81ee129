"""What a committed change has to tell the open streams, in whichever process they are."""

import json
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Update:
    version: int
    # A full snapshot in HTML for each audience.
    parts: Mapping[str, str]


@dataclass(frozen=True)
class Change:
    path: str
    update: Update


@dataclass(frozen=True)
class Dismissal:
    member_id: int


News = Change | Dismissal


def pack(news: News) -> str:
    if isinstance(news, Dismissal):
        return json.dumps({"dismiss": news.member_id})
    update = news.update
    return json.dumps({"path": news.path, "version": update.version, "parts": dict(update.parts)})


def unpack(packed: bytes) -> News:
    fields = json.loads(packed)
    if "dismiss" in fields:
        return Dismissal(fields["dismiss"])
    return Change(fields["path"], Update(fields["version"], fields["parts"]))
