"""A karmic chronicle with the demo's types and powers entered."""

from chronicle.models import Member
from desk.demo.sundown.lore import enter_lore


def with_lore(game):
    enter_lore(game.storyteller)
    for role in ("storyteller", "narrator", "auditor", "player"):
        setattr(game, role, Member.objects.get(pk=getattr(game, role).pk))
    return game
