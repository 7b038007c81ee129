from typing import Annotated, Self

from pydantic import Field, model_validator

from chronicle.rulebooks.setting import Table, setting


class Heritage(Table):
    """A game keeps the copy that it began with, so a new field needs a default."""

    fewest_players: int = setting("Fewest players", ours=True, ge=2, le=4)
    most_players: int = setting("Most players", ours=True, ge=2, le=4)
    rounds: int = setting("Rounds", ge=1, le=10)
    row_costs: tuple[Annotated[int, Field(ge=0, le=5)], ...] = setting(
        "Power for a card in the row", "From the left. The rest are free.", ours=True, max_length=4
    )
    elevated_open: bool = setting(
        "Elevated characters may fill the opening row",
        "Only when fewer than five others remain. Otherwise the row begins short.",
        ours=True,
        default=True,
    )
    skipped_power: int = setting(
        "Power for a player with no legal recruit",
        "She skips it, and her leader gains this much.",
        ours=True,
        default=0,
        ge=0,
        le=3,
    )
    leader_power: int = setting("A leader's Power at the start", ge=0, le=10)
    opening_schemes: int = setting("Schemes in hand at the start", ge=0, le=12)
    most_childer: int = setting("Childer to a sire", ge=1, le=5)
    allies_count: bool = setting("Allies count among a sire's childer", ours=True)
    most_boons: int = setting("Boons on one vampire", ours=True, ge=1, le=5)
    unfulfilled: int = setting("Points lost for an unfulfilled claim", ge=0, le=50)
    neutral_scores: bool = setting(
        "Of Clans High and Low: a neutral marker scores for both sides", ours=True, default=False
    )
    lowest_step: int = setting("The Beast Within: lowest step", ours=True, ge=-9, le=0)
    highest_step: int = setting("The Beast Within: highest step", ours=True, ge=0, le=9)
    step_points: int = setting("The Beast Within: points a step", ours=True, ge=0, le=10)
    neutral_courts: int = setting("The War of the Princes: neutral courts", ours=True, ge=1, le=3)
    decisive_power: int = setting("Power from a decisive moment", ours=True, ge=0, le=5)

    @model_validator(mode="after")
    def _seats_somebody(self) -> Self:
        if self.fewest_players > self.most_players:
            raise ValueError("The fewest players cannot be more than the most")
        return self
