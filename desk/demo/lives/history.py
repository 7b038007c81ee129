"""Two queries, one ruled on and one waiting, and an award that was spent before it was doubted."""

from decimal import Decimal
from random import Random

from chronicle.journal.reversal import reverse
from chronicle.models import Entry
from desk.demo.past import Troupe
from sheets.characters.services import Version, edit_character, version_of
from sheets.experience.services import award_xp
from sheets.models import Character
from sheets.queries.models import Move
from sheets.queries.services import answer, ask


def play(troupe: Troupe, rng: Random) -> None:
    _an_honest_player(troupe)
    if len(troupe.players) > 5:
        _an_award_already_spent(troupe)


def _award(troupe: Troupe, character: Character, amount: int, reason: str) -> Entry:
    award_xp(troupe.storyteller, [character], Decimal(amount), category="Story", reason=reason)
    return Entry.objects.filter(chronicle_id=character.chronicle_id).latest("pk")


def _an_honest_player(troupe: Troupe) -> None:
    teller, player, ada = troupe.storyteller, troupe.players[0][0], troupe.nth(0)
    slip = _award(troupe, ada, 2, "The séance at the hotel")
    query = ask(player, ada, slip, "I missed the séance. Was this meant for someone else?")
    answer(troupe.narrator, query, Move.REPLY, "She is not on my list for that scene.")
    reverse(teller, slip, reason="She was not at the séance")
    answer(teller, query, Move.RULE, "My slip, and thank you for saying so. It is reversed.")


def _an_award_already_spent(troupe: Troupe) -> None:
    """Left for the storyteller, so that she can try the two ways of taking it back."""
    player, character = troupe.players[5][0], troupe.nth(5)
    if character.is_gone or character.player_id != player.pk:
        return
    slip = _award(troupe, character, 10, "A letter from the coast")
    character = troupe.nth(5)
    seen = version_of(character)
    contacts = ("backgrounds", "Contacts")
    edit_character(
        troupe.storyteller,
        character,
        Version(seen.details, {**seen.traits, contacts: seen.traits.get(contacts, 0) + 1}),
        seen=seen,
        xp_price=max(character.xp_unspent - 7, Decimal(0)),
        override=True,
        reason="A friend at the sorting office",
    )
    ask(player, character, slip, "Should this have been 1 XP, not 10? I have spent some of it.")
