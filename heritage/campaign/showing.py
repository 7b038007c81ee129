"""What the campaign's page shows. Nothing in it looks past the next game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from chronicle.figures import counted, listed, plain, total
from chronicle.rulebooks.schema import Rulebook
from heritage.campaign.rules import chapters, sheets
from heritage.campaign.rules.record import Record
from heritage.campaign.rules.story import Chain, Option, Spoils, Story
from heritage.cards.rules.kinds import Box
from heritage.cards.rules.wording import text_of
from heritage.engine.rules.state import Ancilla
from heritage.matches.models import Player

Shown = dict[str, Any]


@dataclass
class Showing:
    story: Story
    box: Box
    book: Rulebook
    record: Record
    players: Mapping[int, Player]
    ancillae: Mapping[str, Ancilla]

    @cached_property
    def _next(self) -> int | None:
        return chapters.next_game(self.story, self.record)

    @cached_property
    def _holders(self) -> dict[str, Player]:
        placings = self.record.placings()
        return {key: self.players[each.player] for each in placings for key in each.missions}

    def _winner(self, chapter: int) -> Player:
        return self.players[chapters.chapter_winner(self.story, self.record, chapter)]

    @property
    def last_winner(self) -> Player | None:
        chapter = chapters.undecided(self.story, self.record) or len(self.record.decisions)
        return self._winner(chapter) if chapter else None

    @cached_property
    def chapter(self) -> Shown:
        """The one being played or decided; once all is over, the last."""
        number = self.story.chapter_of(self._next or len(self.record.games))
        return {"number": number, "text": self.story.chapters[number - 1]}

    def track(self) -> list[list[str]]:
        played = len(self.record.games)
        return [
            [
                "played" if game <= played else "next" if game == self._next else ""
                for game in self.story.games_of(number + 1)
            ]
            for number in range(len(self.story.chapters))
        ]

    @cached_property
    def coming(self) -> Shown | None:
        if not self._next:
            return None
        missions = [
            {"card": self.box.missions[key], "worth": self.story.worth_of(key)}
            for key in chapters.missions_for(self.story, self.record, self._next)
        ]
        game = self.story.games[self._next - 1]
        return {"number": self._next, "text": game, "missions": missions}

    @cached_property
    def decision(self) -> Shown | None:
        if not (number := chapters.undecided(self.story, self.record)):
            return None
        chapter, winner = self.story.chapters[number - 1], self._winner(number)
        options = [
            {"key": key, "label": option.label, "brings": self._brings(option, winner)}
            for key, option in chapter.options.items()
        ]
        return {"question": chapter.question, "winner": winner, "options": options}

    def _name(self, key: str) -> str:
        if key in self.ancillae:
            return f"{self.ancillae[key].name} ({self.box.characters[key].name})"
        return self.box.characters[key].name

    def _brings(self, spoils: Spoils, winner: Player) -> list[tuple[str, str]]:
        """Each consequence, with the text of its card."""
        box, lines = self.box, []
        for key in spoils.unlocks:
            if person := box.characters.get(key):
                lines.append((f"{person.name} joins the deck.", text_of(person)))
            elif boon := box.boons.get(key):
                lines.append((f"A new boon: {boon.name}.", text_of(boon)))
            else:
                lines.append((f"A new scheme: {box.schemes[key].name}.", text_of(box.schemes[key])))
        for scheme in (box.schemes[key] for key in spoils.schemes):
            lines.append((f"A scheme for {winner} alone: {scheme.name}.", text_of(scheme)))
        if spoils.power:
            lines.append((f"{winner} starts every game with {spoils.power} more Power.", ""))
        if isinstance(spoils, Option):
            lines += [
                (f"{self._name(key)} leaves the deck for good.", "") for key in spoils.removes
            ]
            if spoils.mission:
                lines.append(("A mission of its own comes in the next game.", ""))
        return lines

    @cached_property
    def last_decision(self) -> Option | None:
        """Until the story moves on from it."""
        made = len(self.record.decisions)
        if made and len(self.record.games) == self.story.games_of(made)[-1]:
            return self.story.options[self.record.decisions[-1].option]
        return None

    @cached_property
    def champions(self) -> list[Player]:
        return [self.players[each] for each in chapters.champions(self.story, self.record)]

    @cached_property
    def standings(self) -> list[Shown]:
        here = chapters.chapter_points(self.story, self.record, self.chapter["number"])
        players = sorted(self.record.players, key=lambda each: -self.record.points_of(each))
        return [self._sheet(each) | {"here": here[each]} for each in players]

    def _sheet(self, player: int) -> Shown:
        story, record, rules = self.story, self.record, self.book.campaign
        sheet, usual = sheets.sheet_of(story, record, player), self.book.heritage.leader_power
        power = sheets.power_of(story, rules, record, player, usual)
        schemes = sheets.schemes_of(story, rules, record, player)
        return {
            "player": self.players[player],
            "epithet": sheets.epithet_of(story, sheet),
            "points": record.points_of(player),
            "sheet": sheet,
            "affinity": sheet.affinity.most_common(),
            "tags": [(story.tags[tag].name, n) for tag, n in sheet.tags.most_common()],
            "power": usual + total(power),
            "power_parts": [f"{plain(p.amount, signed=True)} for {p.label}" for p in power],
            "missions": self._missions(record.missions_of(player)),
            "schemes": [self.box.schemes[key] for key in schemes],
        }

    def _missions(self, keys: Iterable[str]) -> list[str]:
        return [self.box.missions[key].name for key in keys]

    def chronicle(self) -> list[Shown]:
        """The chapters that have been begun, the latest first."""
        found, decisions = [], self.record.decisions
        for number, chapter in enumerate(self.story.chapters, 1):
            games = [n for n in self.story.games_of(number) if n <= len(self.record.games)]
            if not games:
                break
            shown: Shown = {"number": number, "text": chapter}
            shown["games"] = [self._game(n) for n in games]
            if len(games) == len(chapter.games):
                shown["winner"] = self._winner(number)
            if number <= len(decisions):
                shown["option"] = self.story.options[decisions[number - 1].option]
            found.append(shown)
        return found[::-1]

    def _game(self, number: int) -> Shown:
        placings = sorted(self.record.games[number - 1], key=lambda each: each.rank)
        return {
            "text": self.story.games[number - 1],
            "placings": [
                (self.players[each.player], each, self._missions(each.missions))
                for each in placings
            ],
        }

    def chains(self) -> list[Shown]:
        """Those of which a mission has come to the board."""
        gone = set(chapters.gone(self.story, self.record))
        coming = chapters.missions_for(self.story, self.record, self._next) if self._next else ()
        seen = {*gone, *self._holders, *coming}
        begun = (each for each in self.story.chains.values() if not seen.isdisjoint(each.missions))
        return [self._chain(each, seen, gone) for each in begun]

    def _chain(self, chain: Chain, seen: set[str], gone: set[str]) -> Shown:
        holders = [self._holders[key] for key in chain.missions if key in self._holders]
        broken = len(set(holders)) > 1 or not gone.isdisjoint(chain.missions)
        whole = not broken and len(holders) == len(chain.missions)
        links = [
            {
                "name": self.box.missions[key].name if key in seen else "",
                "holder": self._holders.get(key),
                "gone": key in gone,
            }
            for key in chain.missions
        ]
        return {
            "name": chain.name,
            "links": links,
            "held": len(holders),
            "broken": broken,
            "brings": self._brings(chain, holders[0]) if whole else [],
        }

    @cached_property
    def unlocked(self) -> Shown:
        keys, box = sheets.unlocked(self.story, self.record), self.box
        found: Shown = {
            "characters": [(k, self.ancillae.get(k)) for k in keys if k in box.characters],
            "schemes": [box.schemes[key] for key in keys if key in box.schemes],
            "boons": [box.boons[key] for key in keys if key in box.boons],
        }
        kinds = zip(("character", "clan scheme", "boon"), found.values(), strict=True)
        tally = listed([counted(len(cards), kind) for kind, cards in kinds if cards])
        return found | {"tally": tally} if keys else {}

    @cached_property
    def removed(self) -> list[str]:
        return [self._name(key) for key in sheets.removed(self.story, self.record)]

    @cached_property
    def gone(self) -> list[str]:
        return self._missions(chapters.gone(self.story, self.record))
