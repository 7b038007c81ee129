from typing import NamedTuple


class Row(NamedTuple):
    """One row of a trait list, without its secrets. Its text is still coded: see `words`."""

    name: str
    val: str = "1"
    note: str = ""

    def __str__(self) -> str:
        said = "; ".join(filter(None, ("" if self.val == "1" else self.val, self.note)))
        return f"{self.name} ({said})" if said else self.name
