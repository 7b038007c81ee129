from chronicle.rulebooks.chapters.advancement import Price
from chronicle.rulebooks.setting import Table, setting


class Rates(Table):
    """What tokens buy outright, where a chronicle has no XP."""

    uncontested: int = setting(
        "Tokens for Uncontested",
        "These prices hold only where characters advance by karma alone.",
        ours=True,
        ge=0,
        le=100,
    )
    renowned: int = setting("A site is dearer from Renown", ours=True, ge=1, le=9)
    renowned_extra: int = setting("Extra tokens for such a site", ours=True, ge=0, le=100)
    fief: int = setting("Tokens for a fief", ours=True, ge=0, le=100)
    background: Price = setting("Backgrounds", ours=True)
    influence: Price = setting("Influence", ours=True)
    status: Price = setting(
        "Status",
        "Only where it is kept in dots. If free, it counts as soon as it is granted.",
        ours=True,
    )
