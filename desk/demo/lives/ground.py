"""A register in the elders' hands, a house with rules, and two ways under the town."""

from contextlib import suppress
from datetime import timedelta
from random import Random

from chronicle.journal.writing import open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from desk.demo.past import Troupe
from downtime.ground import below, disputes, domain, register, terms
from downtime.ground.models import Payment
from downtime.ground.register import Posting
from downtime.ground.rent import rents_fall_due
from downtime.ground.terms import Price
from downtime.models import Fief, Site
from sheets.models import Character, State
from sheets.traits.services import set_traits

# Each fief's holder, by her place among the elders, and what she asks.
GRANTS = {
    "Upper Main": (0, "A minor boon, and no feeding on the mayor's household."),
    "Managers' Walk": (0, ""),
    "The Four Corners": (0, ""),
    "School Hill": (1, "Whatever you overhear, written out fair."),
    "St Barbara's Parish": (1, ""),
    "The Depot": (2, "A trivial boon, or a night's work on the loading dock."),
    "Coal Street": (2, ""),
    "The Strip": (2, ""),
}
RULES = (
    "Drink in the back booths, never at the bar.",
    "Everyone who walks in walks out.",
    "They remember a good night, and nothing else.",
    "A mortal in another's company is spoken for.",
)
BREACHES = ("Drank at the bar, in front of the band", "Cut in on another's guest")
PRICES = (
    Price(Payment.BOON.value, "trivial"),
    Price(Payment.INFORMATION.value, words="who gets off the night train"),
    Price(Payment.BOON.value, "minor"),
    Price(Payment.CHORE.value, words="keep the freight gate oiled and shut"),
)


def play(troupe: Troupe, rng: Random) -> None:
    teller = troupe.storyteller
    about = Character.rows_of(teller.chronicle_id).filter(state=State.IN_PLAY, kind="vampire")
    elders = list(about.filter(player=None, revealed=True).order_by("pk")[:3])
    cast = list(about.filter(player__isnull=False).select_related("player").order_by("pk"))
    fiefs = {each.name: each for each in Fief.standing(teller.chronicle_id)}
    if not (elders and cast):
        return
    for name, (place, asking) in GRANTS.items():
        register.name_holder(
            teller, fiefs[name], elders[place % len(elders)], reason="An old grant"
        )
        door = Posting(asking=asking, for_acknowledged=name == "The Four Corners")
        register.post_rules(teller, fiefs[name], door)
    register.name_holder(teller, fiefs["Old Claims"], troupe.lodger, reason="Older than the court")
    _the_house(teller, elders[-1], cast)
    _tenants(troupe, fiefs, cast)
    _domain(troupe, fiefs, cast)
    _below(troupe, elders[-1], cast)


def _the_house(teller: Member, mistress: Character, cast: list[Character]) -> None:
    bar = Site.standing(teller.chronicle_id).get(name="The Last Shift")
    register.name_holder(teller, bar, mistress, reason="She has kept the door for years")
    posting = Posting("\n".join(RULES), for_acknowledged=True, list_posted=True)
    register.post_rules(teller, bar, posting)
    for offender, words in zip(cast[2:], BREACHES, strict=False):
        register.list_breach(teller, bar, offender, words)


def _tenants(troupe: Troupe, fiefs: dict[str, Fief], cast: list[Character]) -> None:
    teller, ada, let = troupe.storyteller, cast[0], [fiefs["The Depot"], fiefs["School Hill"]]
    deals = [(ada, let[0], PRICES[0]), (ada, let[1], PRICES[1])]
    let += [fiefs["Upper Main"], fiefs["Coal Street"]]
    deals += [(her, let[n % 4], PRICES[n % 4]) for n, her in enumerate(cast[1:9])]
    for tenant, fief, price in deals:
        terms.make_move(teller, terms.propose(troupe.voice(tenant), fief, tenant, price), "agree")
    if (chronicle := troupe.chronicle()).night.month > 3 or chronicle.night.day > 1:
        with open_entry(teller, "ground.rent", "Charged this month's rent") as entry:
            rents_fall_due(entry, since=chronicle.night.replace(day=1) - timedelta(days=1))
    terms.propose(teller, fiefs["The Strip"], ada, PRICES[3])
    if len(cast) > 1:
        terms.propose(troupe.voice(cast[1]), fiefs["Managers' Walk"], cast[1], PRICES[2])


def _domain(troupe: Troupe, fiefs: dict[str, Fief], cast: list[Character]) -> None:
    teller = troupe.storyteller
    ada, key = cast[0], ("backgrounds", teller.chronicle.book.ground.domain)
    if domain.rating_of(teller, ada) < 2:
        why = "The court has noticed where she sleeps"
        with open_entry(teller, "ground.domain", "Granted Domain", reason=why) as entry:
            set_traits(entry, entry.load(ada), {key: 2})
    domain.place_domain(teller, ada, fiefs["The Flats"], 1)
    landed = [(her, dots) for her in cast[1:24] if (dots := domain.rating_of(teller, her))]
    for (her, dots), name in zip(landed, ("The Mill", "The Stairs", "The Dam"), strict=False):
        domain.place_domain(teller, her, fiefs[name], dots)
    if len(cast) > 3:
        with suppress(Refusal):
            plea = "I was feeding on those blocks a year before she came to town."
            disputes.raise_dispute(troupe.voice(cast[3]), fiefs["The Flats"], cast[3], ada, plea)


def _below(troupe: Troupe, master: Character, cast: list[Character]) -> None:
    teller = troupe.storyteller
    blurb = "Dry since the mill changed its intake. It comes up behind the depot."
    flume = below.chart(teller, None, below.Survey("The Old Flume", blurb, master.pk))
    blurb = "The company's maps end at the eighth."
    below.chart(teller, None, below.Survey("The Ninth Level", blurb, troupe.lodger.pk, known=False))
    errands = ("To be home before dawn", "To keep clear of the marshal", "")
    for her, errand in zip(cast, errands, strict=False):
        below.count_passage(troupe.voice(her), flume, her, errand)
