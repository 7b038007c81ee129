"""Dealing a game once every seat is taken."""

from dataclasses import replace

from chronicle.models import Member
from heritage.campaign import services as campaign
from heritage.cards.box import the_box
from heritage.engine.rules.play import Dice
from heritage.engine.rules.setup import Entrant, Setup
from heritage.matches import record, telling
from heritage.matches.keeping import held, keep
from heritage.matches.models import Chair, Match, Stage
from heritage.matches.reading import ancillae_of, chairs_of


def deal_if_full(match: Match, present: Member, dice: Dice | None = None) -> Match:
    """Call it under the lock. It returns the match as it now stands."""
    dice = dice or record.chance
    chairs = list(Chair.objects.filter(match=match))
    if sum(chair.accepted for chair in chairs) < match.seats:
        return match
    waiting = chairs[:]
    for place in range(len(chairs)):
        waiting.pop(dice(len(waiting))).place = place
    Chair.objects.bulk_update(chairs, ["place"])
    match = held(match.chronicle_id, match.pk)
    setup = campaign.setup_for(match) if match.campaign_game else _custom(match, dice)
    match.stage = Stage.PLAYING
    keep(match, [record.dealt(replace(setup, live=match.live), dice)], None, present)
    for chair in chairs_of(match):
        if chair.sitter != present:
            first = " The first move is yours." if chair.sitter == match.waits_for else ""
            text = f"game {match.number} of {match.legacy} has begun.{first}"
            telling.tell_of(match, [chair.sitter], text)
    return match


def _custom(match: Match, dice: Dice) -> Setup:
    clans = sorted(the_box().clans)
    entrants = [
        Entrant(clans.pop(dice(len(clans))) if match.clans_dealt else "")
        for _ in range(match.seats)
    ]
    rules, legacy = match.chronicle.book.heritage, match.legacy
    unlocked, removed = campaign.unlocked_in(legacy), campaign.removed_from(legacy)
    return Setup(rules, entrants, ancillae_of(legacy), unlocked=unlocked, removed=removed)
