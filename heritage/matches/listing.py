"""A game as the lobby shows it to one member. Nothing here reads its state."""

from dataclasses import dataclass
from functools import cached_property

from chronicle.models import Member
from heritage.matches.models import Chair, Match, Stage, may_play
from heritage.matches.reading import chair_of, chairs_of, runs


@dataclass
class Listed:
    me: Member
    match: Match

    @cached_property
    def chairs(self) -> list[Chair]:
        chairs = chairs_of(self.match)
        return sorted(chairs, key=lambda each: -(each.score or 0))

    @cached_property
    def hers(self) -> Chair | None:
        return chair_of(self.me, self.match)

    @property
    def gathering(self) -> bool:
        return self.match.stage == Stage.GATHERING

    @property
    def open_seats(self) -> range:
        return range(self.match.seats - len(self.chairs))

    @property
    def invited(self) -> bool:
        return bool(self.hers and not self.hers.accepted and may_play(self.me))

    @property
    def may_join(self) -> bool:
        return bool(self.open_seats) and not self.hers and may_play(self.me)

    @property
    def her_move(self) -> bool:
        return self.match.waits_for_id == self.me.pk

    @property
    def runs(self) -> bool:
        return runs(self.me, self.match)

    @property
    def best(self) -> int | None:
        return self.chairs[0].score if self.chairs else None

    @property
    def others_playing(self) -> list[Chair]:
        return [each for each in self.chairs if each.sitter and each != self.hers]

    @property
    def url(self) -> str:
        if self.gathering:
            return self.me.url("legacy", self.match.legacy_id)
        return self.me.url("heritage_match", self.match.pk)

    @property
    def terms(self) -> str:
        match = self.match
        kind = f"Campaign game {match.campaign_game}" if match.campaign_game else "Custom game"
        return f"{kind}, {'live' if match.live else 'a turn at a time'}"

    @property
    def standing(self) -> str:
        if self.gathering:
            return "You are invited" if self.invited else "Gathering"
        if self.her_move:
            return "Your move"
        return f"{self.match.waits_for or 'The computer'} to move"

    @property
    def seating(self) -> str:
        """It changes whenever a page that shows the gathering has gone out of date."""
        seats = (f"{each.pk}{'y' if each.accepted else 'n'}" for each in self.chairs)
        return f"{self.match.stage}{''.join(seats)}"
