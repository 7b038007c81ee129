"""How a rulebook declares a setting, so that the house-rules page can show and change it."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

Name = Annotated[str, StringConstraints(min_length=1, max_length=60)]
ShortName = Annotated[str, StringConstraints(min_length=1, max_length=40)]


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def setting(
    title: str,
    help: str = "",
    *,
    ours: bool | tuple[str, ...] = False,
    hidden: bool = False,
    several: bool = False,
    among: str = "",
    **field: Any,
) -> Any:
    """A labelled field of a `Table`.

    `ours` marks a value as Nightledger's own default, in every rulebook or in those named.
    `hidden` keeps wiring, such as which group a price applies to, off the house-rules page.
    `several` lets one form add many rows to a table. `among` is the group whose names a list is
    ticked from.
    """
    marks: dict[str, Any] = {"ours": ours, "hidden": hidden, "several": several, "among": among}
    return Field(title=title, description=help, json_schema_extra=marks, **field)
