from typing import Literal

from chronicle.rulebooks.setting import Table, setting


class Place(Table):
    """Where the sheet keeps one sort of settled gain."""

    group: str = setting("Group")
    # What the form suggests. Without any, it suggests the group's own names.
    kinds: tuple[str, ...] = setting("Kinds", default=())
    # Whether "Finance (Cash)" is a trait of its own, or only "Finance" is.
    detailed: bool = setting("Keeps what it is", default=True)
    # Kinds that this sheet knows by another name.
    renamed: dict[str, str] = setting("Other names", default={})


class Karma(Table):
    advancement: Literal["XP", "XP and karma", "karma"] = setting(
        "Characters advance by", "Karma is tokens, bid for tarot cards at the end of a chapter."
    )
    tokens: int = setting("Tokens for each player, each chapter", ge=0, le=20)
    to_give: int = setting(
        "Tokens for each player to give away",
        "She can only nominate another player for these.",
        ge=0,
        le=5,
    )
    ungiven: Literal["lapses", "waits"] = setting(
        "A token that she has not given away",
        "It lapses when the chapter closes, or waits for her to give it in a later one.",
        ours=True,
    )
    resources: Place = setting("Resources", hidden=True)
    obligations: Place = setting("Obligations", hidden=True)

    @property
    def uses_xp(self) -> bool:
        return self.advancement != "karma"

    @property
    def uses_tokens(self) -> bool:
        return self.advancement != "XP"
