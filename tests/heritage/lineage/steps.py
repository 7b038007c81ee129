"""Vampires of Heritage, without playing the games that would raise them."""

from random import Random

from chronicle import clock
from chronicle.journal.writing import open_entry
from heritage.cards.box import the_box
from heritage.lineage.arriving import bring_in, suggest
from heritage.lineage.reading import key_of, stock_of
from heritage.lineage.seeing import seen_by
from heritage.matches.models import Legacy, Match, Player, Stage, Vampire
from sheets.characters.services import Version


def a_past_match(game, legacy=None, name="The long game", practice=False, **terms):
    host, now = game.storyteller, clock.now()
    ours = {"chronicle_id": host.chronicle_id, "host": host}
    if not legacy:
        legacy = Legacy.objects.create(name=name, opened_at=now, practice=practice, **ours)
        Player.objects.create(legacy=legacy, member=host)
    number = legacy.matches.count() + 1
    return Match.objects.create(
        legacy=legacy, number=number, seats=2, stage=Stage.OVER, changed_at=now, **ours, **terms
    )


def elevate(match, name, card=None, under=(), clan="ventrue", **more):
    """`under` lists the cards between her and the leader, her sire first."""
    used = set(match.legacy.vampires.values_list("card", flat=True))
    card = card or next(each for each in reversed(the_box().characters) if each not in used)
    hers = {"name": name, "card": card, "clan": clan, "forebears": [*under, clan], **more}
    player = match.legacy.players.earliest("pk")
    with open_entry(match.host, "heritage.status", "Gained status") as entry:
        return entry.create(Vampire(legacy=match.legacy, match=match, raised_by=player, **hers))


def key(her):
    return key_of(None, her.pk) if isinstance(her, Vampire) else key_of(her.pk, None)


def bring(game, vampire, seed=1, **details):
    chronicle = game.chronicle
    dealt = suggest(chronicle, stock_of(chronicle).kindred[key(vampire)], Random(seed))
    return bring_in(game.storyteller, vampire, Version(dealt.details | details, dealt.traits))


def sires_seen(member):
    """By name, each childe's sire."""
    faces, sires = seen_by(member, stock_of(member.chronicle))
    return {faces[childe].name: faces[sire].name for childe, sire in sires.items()}
