"""A month of play for the demo: ordinary nights, and a few incidents for the audit to show."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property
from random import Random

from chronicle import clock
from chronicle.dice.rules import odds
from chronicle.dice.source import Dice
from chronicle.figures import total
from chronicle.journal.reversal import reverse
from chronicle.models import Chronicle, Entry, Member
from chronicle.refusal import Refusal
from downtime.holdings.reading import place_at
from downtime.holdings.rules import Tier, majority, tier_reached
from downtime.holdings.services import amend_place, claim_tier, take_fief
from downtime.models import Fief, Site
from downtime.night.services import turn_night
from downtime.rounds.nights_out import begin_night_out
from downtime.rounds.reading import bank_of, door_of, outing_of
from downtime.rounds.rules import plan_round
from downtime.rounds.services import make_round
from salon.status.rulings import Ruling, acknowledge
from sheets.characters.reading import sheet_of
from sheets.experience.services import award_xp
from sheets.models import Character, State
from sheets.notes.services import add_note
from sheets.purse.services import add_upkeep, spend
from sheets.states.services import set_state
from sheets.vitals.services import blood_limit, change_pool, take_wound

# However large the cast, only so many go out on one night, so that a big demo builds quickly.
OUT_AT_NIGHT = 9


@dataclass
class Troupe:
    storyteller: Member
    narrator: Member
    players: list[tuple[Member, Character]]
    lodger: Character

    @cached_property
    def sites(self) -> list[Site]:
        return list(Site.rows_of(self.storyteller.chronicle_id).order_by("pk"))

    def chronicle(self) -> Chronicle:
        return Chronicle.objects.get(pk=self.storyteller.chronicle_id)

    def nth(self, number: int) -> Character:
        """A character for an incident. In a small cast, one of them has several."""
        return Character.objects.get(pk=self.players[number % len(self.players)][1].pk)

    def voice(self, character: Character) -> Member:
        """Whoever acts for her."""
        return character.player or self.storyteller


def fair_dice(rng: Random) -> Dice:
    return lambda count: rng.choices(range(1, 11), k=count)


def live_through(troupe: Troupe, nights: int, began: datetime, rng: Random) -> None:
    haunts = {0: _heroines_haunts(troupe)}
    for night in range(nights):
        evening = began + timedelta(days=night, hours=1)
        others = range(1, len(troupe.players))
        out = [0, *rng.sample(others, min(len(others), OUT_AT_NIGHT - 1))]
        for turn, number in enumerate(out):
            if number not in haunts:
                haunts[number] = _haunts(troupe, number, avoid=haunts[0])
            with clock.stopped_at(evening + timedelta(minutes=7 * turn)):
                _go_out(troupe, number, haunts[number], rng)
        with clock.stopped_at(evening + timedelta(hours=2)):
            _feed(troupe, rng)
            if night % 7 == 3:
                playing = [character for _, character in troupe.players]
                why = f"Game {night // 7 + 1}"
                award_xp(troupe.storyteller, playing, Decimal(3), category="Attendance", reason=why)
        with clock.stopped_at(evening + timedelta(hours=23)):
            turn_night(troupe.storyteller, troupe.chronicle().night, dice=fair_dice(rng))
    for minutes, incident in enumerate(INCIDENTS):
        with clock.stopped_at(began + timedelta(days=nights, minutes=10 * minutes + 10)):
            incident(troupe)


def _promise(troupe: Troupe, number: int) -> dict[int, float]:
    """The successes that she can expect from a first round at each site."""
    book, sheet = troupe.storyteller.chronicle.book, sheet_of(troupe.players[number][1])
    found = {}
    for site in troupe.sites:
        plan = plan_round(
            book, sheet, door_of(troupe.storyteller.chronicle, site), earlier=0, on_notice=False
        )
        chances = None if plan.obstacle else odds(total(plan.dice), total(plan.difficulty))
        found[site.pk] = float(chances.mean) if chances else 0.0
    return found


def _heroines_haunts(troupe: Troupe) -> list[Site]:
    """Most of the fief that suits her best, so that the demo has a fief taken; then two more."""
    promise = _promise(troupe, 0)

    def effort(site: Site) -> float:
        return (site.renown + 0.5) / (promise[site.pk] or 0.01)

    fiefs = [
        [s for s in troupe.sites if s.fief_id == pk] for pk in {s.fief_id for s in troupe.sites}
    ]
    needed = [sorted(sites, key=effort)[: majority(len(sites))] for sites in fiefs]
    best = min(needed, key=lambda sites: (sum(map(effort, sites)), sites[0].pk))
    rest = [site for site in troupe.sites if site not in best and site.renown > 1]
    return best + sorted(rest, key=effort)[:3]


def _haunts(troupe: Troupe, number: int, avoid: list[Site]) -> list[Site]:
    promise = _promise(troupe, number)
    sites = [site for site in troupe.sites if site not in avoid and site.renown < 4]
    return sorted(sites, key=lambda site: -promise[site.pk])[:2]


def _go_out(troupe: Troupe, number: int, haunts: list[Site], rng: Random) -> None:
    member, character = troupe.players[number]
    book, site = member.chronicle.book, haunts[0]
    # The first player's last haunts are left for the visitor: one to claim, one to finish.
    saved_for_visitor = number == 0 and len(haunts) <= 2
    bank = bank_of(character, site)
    banked = tier_reached(book, site.renown, bank.successes if bank else 0)
    if saved_for_visitor and len(haunts) == 1 and banked >= Tier.FIXTURE:
        return
    with suppress(Refusal):
        for _ in range(2 if number == 0 and not saved_for_visitor else 1):
            _pace_herself(member, character)
            make_round(member, character, site, dice=fair_dice(rng))
    site.refresh_from_db()
    place = place_at(character, site)
    reached = tier_reached(book, site.renown, place.bank.successes if place.bank else 0)
    wanted = min(reached, Tier.FIXTURE) if saved_for_visitor or site.holder_id else reached
    if wanted > place.tier:
        with suppress(Refusal):
            claim_tier(member, character, site, wanted)
            take_fief(member, character, Fief.objects.get(pk=site.fief_id))
    if reached == Tier.UNCONTESTED and len(haunts) > 1:
        haunts.pop(0)


def _pace_herself(member: Member, character: Character) -> None:
    """Three rounds to a night out. The last is left for the visitor."""
    outing = outing_of(Chronicle.objects.get(pk=member.chronicle_id), character)
    if outing and outing.made >= 3:
        if outing.left < 2:
            raise Refusal("She stays in.")
        begin_night_out(member, character, after=outing.used)


def _feed(troupe: Troupe, rng: Random) -> None:
    """Standing orders feed nearly everyone. A scene at the table saves whoever they have failed."""
    chronicle = troupe.chronicle()
    for character in Character.rows_of(chronicle.pk).filter(blood__lte=1).select_related("player"):
        feeder = troupe.voice(character)
        room = blood_limit(chronicle.book, character) - character.blood
        change_pool(feeder, character, "blood", room - rng.randint(0, 2))


def _a_slip_is_reversed(troupe: Troupe) -> None:
    teller = troupe.storyteller
    award_xp(teller, [troupe.nth(1)], Decimal(15), category="Roleplay", reason="The eulogy")
    slip = Entry.objects.filter(chronicle_id=teller.chronicle_id).latest("pk")
    reverse(teller, slip, reason="Typed 15 for 1.5")
    award_xp(teller, [troupe.nth(1)], Decimal("1.5"), category="Roleplay", reason="The eulogy")


def _the_court_acknowledges(troupe: Troupe) -> None:
    character = troupe.nth(4)
    if not character.acknowledged:
        prince = Character.rows_of(character.chronicle_id).get(name="Augusta Thorne")
        presented = Ruling("Presented to the Prince", prince, "Prince")
        acknowledge(troupe.storyteller, character, presented)


def _the_lodger_moves_in(troupe: Troupe) -> None:
    site = max(Site.rows_of(troupe.lodger.chronicle_id).filter(banks=None), key=lambda s: s.nightly)
    amend_place(
        troupe.storyteller,
        troupe.lodger,
        site,
        tier=Tier.UNCONTESTED,
        banked=0,
        seen=(Tier.NONE, 0),
        reason="Held since before the chronicle began",
        staff_note="Let them find the door shut before they learn who shut it.",
    )


def _staff_take_notes(troupe: Troupe) -> None:
    first = troupe.nth(0)
    add_note(troupe.narrator, first, "Asked twice about the mine. Wants a scene there next game.")
    add_note(troupe.storyteller, first, "Her sire answers to the Lodger.", plot_secret=True)
    add_upkeep(troupe.storyteller, first, "Haven", 180_00, reason="Rents the room over the bakery")


def _a_fight_goes_badly(troupe: Troupe) -> None:
    loser = troupe.nth(2)
    for kind in ("lethal", "lethal", "bashing"):
        take_wound(troupe.narrator, loser, kind)
    change_pool(troupe.narrator, loser, "willpower", -1)
    if len(troupe.players) > 2:
        change_pool(troupe.narrator, loser, "blood", -loser.blood)


def _a_debt_is_called(troupe: Troupe) -> None:
    debtor = troupe.nth(3)
    spend(troupe.storyteller, debtor, max(debtor.purse, 0) + 240_00, reason="The wrecked pickup")


def _two_drop_out(troupe: Troupe) -> None:
    if len(troupe.players) > 8:
        teller, playing = troupe.storyteller, State.IN_PLAY
        set_state(teller, troupe.nth(7), State.AWAY, seen=playing, reason="On holiday until May")
        set_state(teller, troupe.nth(8), State.TORPOR, seen=playing, reason="Left in the ice house")


INCIDENTS: tuple[Callable[[Troupe], None], ...] = (
    _staff_take_notes,
    _the_lodger_moves_in,
    _two_drop_out,
    _a_debt_is_called,
    _a_fight_goes_badly,
    _the_court_acknowledges,
    _a_slip_is_reversed,
)
