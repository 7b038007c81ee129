"""How a rulebook declares a setting, so that the house-rules page can show and change it."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def setting(
    title: str,
    help: str = "",
    *,
    ours: bool | tuple[str, ...] = False,
    hidden: bool = False,
    **field: Any,
) -> Any:
    """A labelled field of a `Table`.

    `ours` marks a value as Nightledger's own default, in every rulebook or in those named.
    `hidden` keeps wiring, such as which group a price applies to, off the house-rules page.
    """
    marks: dict[str, Any] = {"ours": ours, "hidden": hidden}
    return Field(title=title, description=help, json_schema_extra=marks, **field)
