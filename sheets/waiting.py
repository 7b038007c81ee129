from typing import NamedTuple


class Waiting(NamedTuple):
    """Something that needs this member's answer, for the queue and the home pages."""

    what: str
    detail: str
    url: str
