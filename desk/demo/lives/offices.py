"""A court in session: Augusta Thorne is Prince, the first player's character her Harpy."""

from contextlib import suppress
from datetime import timedelta
from random import Random

from chronicle.journal.writing import open_entry
from chronicle.refusal import Refusal
from desk.demo.past import Troupe
from salon.offices import overseeing, powers, terms
from salon.offices.models import Decree, Term
from salon.status.recording import Right
from salon.status.services import acknowledge
from sheets.models import Character, State


def play(troupe: Troupe, rng: Random) -> None:
    teller, tonight = troupe.storyteller, troupe.chronicle().night
    town = Character.rows_of(teller.chronicle_id).filter(state=State.IN_PLAY, revealed=True)
    town = town.select_related("player__chronicle").order_by("pk")
    ada = troupe.nth(0)
    augusta, lucian, philippa = (
        town.get(name=name) for name in ("Augusta Thorne", "Lucian Abernathy", "Philippa Coyle")
    )
    prince = _appoint(troupe, augusta, "Prince", "She has held the canyon since the mine closed")
    sheriff = _appoint(troupe, philippa, "Sheriff", "Nobody else would go down the shaft")
    terms.step_down(teller, sheriff, reason="The freight yards need her")
    _appoint(troupe, philippa, "Primogen", "The eldest of her clan")
    seneschal = _appoint(troupe, lucian, "Seneschal", "He keeps the Prince's books")
    harpy = _appoint(troupe, ada, "Harpy", "She remembers everything that is said")

    others = list(town.filter(acknowledged=True, player__isnull=False).exclude(pk=ada.pk))
    # The first few stay out of office, so that the Harpy has someone to strip.
    commons, hopefuls = others[:3], others[3:]
    if hopefuls:
        last = tonight + timedelta(days=30)
        why = "On trial for a month"
        terms.appoint(teller, hopefuls.pop(0), "Sheriff", until=last, reason=why)
    for clan in ("Toreador", "Nosferatu", "Ventrue"):
        if her := next((each for each in hopefuls if each.claimed_clan == clan), None):
            hopefuls.remove(her)
            _appoint(troupe, her, "Primogen", "Her clan chose her")
    if hopefuls:
        _appoint(troupe, hopefuls.pop(), "Keeper of Elysium", "The opera house is hers")
    _hold_court(troupe, prince, seneschal, harpy, commons or [philippa])


def _appoint(troupe: Troupe, character: Character, office: str, why: str) -> Term:
    teller = troupe.storyteller
    if not character.acknowledged:
        with open_entry(teller, "status.acknowledge", "Acknowledged", reason=why) as entry:
            acknowledge(entry, character, Right())
    return terms.appoint(teller, character, office, reason=why)


def _hold_court(
    troupe: Troupe, prince: Term, seneschal: Term, harpy: Term, commons: list[Character]
) -> None:
    teller, favourite, gossip = troupe.storyteller, commons[0], commons[-1]
    # What came before may have left someone at the limit of her Status, or with none to lose.
    with suppress(Refusal):
        words = "For turning the county surveyor away from the mine."
        powers.use(teller, prince, "Grant Status", favourite, trait="Trustworthy", words=words)
    terms.set_absent(teller, prince, absent=True)
    with suppress(Refusal):
        words = "For services to the Seneschal's library."
        powers.use(teller, seneschal, "Grant Status", gossip, trait="Revered", words=words)
    terms.set_absent(teller, prince, absent=False)
    if decree := Decree.objects.filter(term=seneschal).first():
        overseeing.overrule(teller, prince, decree, words="My Seneschal is generous with my name.")
    with suppress(Refusal):
        words = "A photograph of a feeding behind the bus depot, passed round at Elysium."
        if favourite != gossip:
            powers.use(
                teller, prince, "Grant Status", gossip, trait="Admired", words="A fine wake."
            )
            powers.use(
                troupe.voice(harpy.character), harpy, "Strip for scandal", gossip, words=words
            )
