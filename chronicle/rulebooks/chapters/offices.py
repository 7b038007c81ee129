from collections.abc import Iterator
from typing import Literal, Self

from pydantic import model_validator

from chronicle.rulebooks.setting import Name, Table, setting

Effect = Literal[
    "grant", "strip", "acknowledge", "restore", "strip_temporary", "collect", "appoint"
]


class Power(Table):
    effect: Effect = setting(
        "It does",
        "Collect takes a temporary trait for each holder of an office, once a session.",
        default="strip",
    )
    temporary: int = setting("Temporary cost", default=0, ge=0, le=10)
    permanent: int = setting("Permanent cost", default=0, ge=0, le=10)
    cheap_uses: int | None = setting(
        "Uses on one person a session",
        "After this many, the temporary cost is paid in permanent Status. Empty is no limit.",
        default=None,
        ge=0,
        le=30,
    )
    grounds: Literal["none", "evidence", "broken_boon"] = setting(
        "It needs",
        "Evidence is read out at court. A broken boon must be on the register.",
        default="none",
    )
    office: Name | None = setting(
        "Office", "The one that it appoints to, or collects from.", default=None
    )
    gives: int = setting("Temporary traits it gives an appointee", default=0, ge=0, le=10)


class Office(Table):
    precedence: int = setting("Precedence", "1 goes first.", default=50, ge=1, le=99)
    seats: int = setting("Seats", "For each clan, if it is held by clan.", default=1, ge=1, le=30)
    by_clan: bool = setting(
        "By clan", "Its powers reach only those who claim that clan.", default=False
    )
    traits: tuple[Name, ...] = setting(
        "Traits", "Held for as long as the office is.", default=(), max_length=10
    )
    powers: tuple[Name, ...] = setting("Powers", "By their names under Powers.", default=())
    answers_to: Name | None = setting(
        "Answers to", "That office may overrule what this one does.", default=None
    )
    stands_in: bool = setting("Acts only in that office's absence", default=False)
    immune_to: tuple[Name, ...] = setting(
        "Immune to", "Offices that cannot strip its holder.", default=()
    )
    keeps_register: bool = setting("Keeps the register of boons", default=False)


class Offices(Table):
    office_before_status: bool = setting(
        "Office goes before Status",
        "In the order of precedence. Otherwise office only breaks a tie.",
        ours=True,
    )
    one_office_each: bool = setting("A character holds one office at a time", ours=True)
    needs_acknowledgment: bool = setting("Only the Acknowledged hold office", ours=True)
    appointees_go_too: bool = setting(
        "Those whom an officer named leave office with her", ours=True
    )
    restores_own_only: bool = setting(
        "An office restores only what that office stripped", ours=True
    )
    titles: dict[Name, Office] = setting("Offices")
    powers: dict[Name, Power] = setting("Powers")

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for fault in self._faults():
            raise ValueError(fault)
        return self

    def _faults(self) -> Iterator[str]:
        for title, office in self.titles.items():
            for name in office.powers:
                if name not in self.powers:
                    yield f"{title} has the power “{name}”, which is not under Powers"
            for other in filter(None, (office.answers_to, *office.immune_to)):
                if other not in self.titles:
                    yield f"{title} names {other}, which is not under Offices"
            if office.answers_to == title:
                yield f"{title} cannot answer to itself"
            if office.stands_in and not office.answers_to:
                yield f"{title} acts in another's absence, so say whom it answers to"
            for listing in (office.traits, office.powers):
                if len({each.casefold() for each in listing}) < len(listing):
                    yield f"{title} lists the same name twice"
        for name, power in self.powers.items():
            if power.effect in ("appoint", "collect") and power.office not in self.titles:
                yield f"“{name}” needs the name of one of the Offices"
            if power.grounds == "broken_boon" and not power.effect.startswith("strip"):
                yield f"“{name}” does not strip, so it cannot punish a broken boon"
