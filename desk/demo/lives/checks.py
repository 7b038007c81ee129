"""Some characters checked, and then a few slips for the auditor to find."""

from datetime import timedelta
from decimal import Decimal
from random import Random
from typing import Any

from chronicle.house_rules.services import change_rule
from chronicle.models import Role
from desk.checks.marks import mark_checked
from desk.demo.past import Troupe
from sheets.characters.rules import TraitKey
from sheets.characters.services import Version, edit_character, version_of
from sheets.experience.services import award_xp, today
from sheets.models import Character

CAP = ("advancement", "monthly_cap")
UNIVERSITY, CONTACTS = ("influence", "University"), ("backgrounds", "Contacts")


def play(troupe: Troupe, rng: Random) -> None:
    _the_auditor_has_been(troupe)
    # The first players' XP is left for the visitor to spend.
    others = [troupe.nth(n) for n in range(3, min(len(troupe.players), 7))]
    suspect = next((each for each in others if not each.is_gone), troupe.lodger)
    _paid_twice_and_past_the_cap(troupe, suspect)
    contacts = version_of(suspect).traits.get(CONTACTS, 0)
    _edit(troupe, suspect, "A friend at the depot, as we agreed", {CONTACTS: contacts + 1}, paid=2)
    _the_storyteller_takes_a_part(troupe)
    for name in ("Lucian Abernathy", "Philippa Coyle"):
        _edit(troupe, _named(troupe, name), "A regent of the School of Mines", {UNIVERSITY: 5})


def _the_auditor_has_been(troupe: Troupe) -> None:
    chronicle = troupe.chronicle()
    auditor, now = chronicle.members.get(role=Role.AUDITOR), today(chronicle)
    cast = [character for _, character in troupe.players]
    mark_checked(auditor, cast[:5], now - timedelta(days=7), note="Against the sign-in sheets.")
    mark_checked(auditor, cast[2:5] or [troupe.lodger], now, note="Adds up.")


def _paid_twice_and_past_the_cap(troupe: Troupe, character: Character) -> None:
    teller = troupe.storyteller
    for why in ("The vigil at the chapel", "Vigil at the chapel, from my notes"):
        award_xp(teller, [character], Decimal(2), category="Roleplay", reason=why)
    change_rule(teller, CAP, "8", reason="A trial, to slow the pace")
    why = "Wrote and ran the whole masquerade ball"
    award_xp(teller, [character], Decimal(6), category="Story", past_cap="override", reason=why)
    change_rule(teller, CAP, None, reason="Nobody liked it")


def _the_storyteller_takes_a_part(troupe: Troupe) -> None:
    teller, driver = troupe.storyteller, _named(troupe, "Orrin Tuck")
    _edit(troupe, driver, "Mine for the night", {}, player_id=teller.pk)
    award_xp(teller, [driver], Decimal(3), category="Roleplay", reason="The drive to the pass")
    _edit(troupe, driver, "Back to the cast", {}, player_id=None)


def _named(troupe: Troupe, name: str) -> Character:
    character: Character = Character.rows_of(troupe.storyteller.chronicle_id).get(name=name)
    return character


def _edit(
    troupe: Troupe,
    character: Character,
    reason: str,
    traits: dict[TraitKey, int],
    *,
    paid: int = 0,
    **details: Any,
) -> None:
    character.refresh_from_db()
    seen = version_of(character)
    wanted = Version({**seen.details, **details}, {**seen.traits, **traits})
    terms: dict[str, Any] = {"seen": seen, "xp_price": Decimal(paid), "override": True}
    edit_character(troupe.storyteller, character, wanted, reason=reason, **terms)
