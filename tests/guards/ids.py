from dataclasses import dataclass


@dataclass(frozen=True)
class Id:
    """In a row's form or query: the id of this attribute of the furnished chronicle."""

    of: str
