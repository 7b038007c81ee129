"""A player's sheet and envelope, and what the campaign has added to the box or taken out."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from chronicle.figures import Part
from chronicle.rulebooks.chapters.campaign import Campaign
from heritage.campaign.rules.record import Record
from heritage.campaign.rules.story import Chain, Spoils, Story


@dataclass(frozen=True)
class Sheet:
    arrogance: int
    determination: int
    affinity: Counter[str]
    tags: Counter[str]


def sheet_of(story: Story, record: Record, player: int) -> Sheet:
    arrogance = determination = 0
    affinity: Counter[str] = Counter()
    for game in record.games:
        last = max(each.rank for each in game)
        for hers in (each for each in game if each.player == player):
            if hers.rank == 1:
                arrogance, determination = arrogance + 1, 0
                affinity[hers.clan] += 1
            elif hers.rank == last:
                arrogance, determination = max(arrogance - 1, 0), determination + 1
    tags = Counter(tag for key in record.missions_of(player) for tag in story.deeds[key].tags)
    return Sheet(arrogance, determination, affinity, tags)


def epithet_of(story: Story, sheet: Sheet) -> str:
    leading = [tag for tag, n in sheet.tags.items() if n == max(sheet.tags.values())]
    return story.tags[leading[0]].epithet if len(leading) == 1 else ""


def whole_chains(story: Story, missions: Collection[str]) -> list[Chain]:
    return [each for each in story.chains.values() if set(each.missions) <= set(missions)]


def spoils_of(story: Story, record: Record, player: int) -> list[Spoils]:
    missions = record.missions_of(player)
    return [
        *(story.deeds[key] for key in missions),
        *whole_chains(story, missions),
        *(story.options[each.option] for each in record.decisions if each.player == player),
    ]


def schemes_of(story: Story, rules: Campaign, record: Record, player: int) -> tuple[str, ...]:
    """Her own, which she shuffles in with those of whichever clan she takes."""
    affinity = sheet_of(story, record, player).affinity
    favours = (key for clan, key in story.favours.items() if 0 < rules.favour_at <= affinity[clan])
    return (*(key for each in spoils_of(story, record, player) for key in each.schemes), *favours)


def power_of(story: Story, rules: Campaign, record: Record, player: int, usual: int) -> list[Part]:
    """What is added to the `usual` Power of her leader, who never starts below none."""
    sheet = sheet_of(story, record, player)
    earned = sum(each.power for each in spoils_of(story, record, player))
    spur = min(sheet.determination, rules.most_determination)
    pride = sheet.arrogance // rules.arrogance_step if rules.arrogance_step else 0
    parts = [
        Part("her envelope", earned),
        Part("Determination", spur),
        Part("Arrogance", -min(pride, usual + earned + spur)),
    ]
    return [part for part in parts if part.amount]


def unlocked(story: Story, record: Record) -> tuple[str, ...]:
    spoils = (each for player in record.players for each in spoils_of(story, record, player))
    return tuple(dict.fromkeys(key for each in spoils for key in each.unlocks))


def removed(story: Story, record: Record) -> tuple[str, ...]:
    options = (story.options[each.option] for each in record.decisions)
    return tuple(dict.fromkeys(key for option in options for key in option.removes))
