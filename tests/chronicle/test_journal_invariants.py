"""Whatever is done and undone, in whatever order, the books still agree."""

from contextlib import suppress
from datetime import timedelta
from decimal import Decimal

from django.db import transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from chronicle.models import Entry
from chronicle.refusal import Refusal
from downtime.holdings.rules import Tier
from downtime.holdings.services import give_up_site, take_fief
from downtime.models import Fief, Holding, Site
from sheets.coteries.services import form_coterie, join_coterie
from sheets.experience.services import award_xp
from sheets.models import Character, State
from sheets.purse.services import spend
from sheets.vitals.services import change_pool
from tests.downtime import steps
from tests.support.game import site_plan


def acts(game, coterie):
    """Each takes a character, a site and a small number."""
    teller = game.storyteller

    def undo(n):
        standing = Entry.objects.filter(reverses=None, reversal=None).order_by("-pk")
        steps.undo(game, standing[n])

    return {
        "roll": lambda her, site, n: steps.bank(game, her, site, 3 * n),
        "botch": lambda her, site, n: game.roll(her, site, steps.BOTCH),
        "claim": lambda her, site, n: steps.claim(game, her, site, Tier(3 - n % 3)),
        "give up": lambda her, site, n: give_up_site(teller, her, site),
        "take fief": lambda her, site, n: take_fief(teller, her, site.fief),
        "bleed": lambda her, site, n: change_pool(teller, her, "blood", -n - 1),
        "feed": lambda her, site, n: change_pool(teller, her, "blood", 2 * n + 1),
        "wound": lambda her, site, n: steps.hurt(game, her, 1, ("bashing", "lethal")[n % 2]),
        "pay": lambda her, site, n: spend(teller, her, n + 1, reason="A debt"),
        "award": lambda her, site, n: award_xp(
            teller, [her], Decimal(n) + Decimal("0.5"), category="Story", reason="Test"
        ),
        "mark": lambda her, site, n: steps.mark(game, her, list(State)[n]),
        "join": lambda her, site, n: join_coterie(teller, her, coterie),
        "turn": lambda her, site, n: game.turn(),
        "skip": lambda her, site, n: game.turn(skip_to=game.chronicle.night + timedelta(9 * n + 1)),
        "undo the last": lambda her, site, n: undo(0),
        "undo": lambda her, site, n: undo(n),
    }


def check_ranges():
    for her in Character.objects.all():
        assert 0 <= her.blood <= 10
        assert her.wounds.total <= 7
        assert 0 <= her.xp_unspent <= her.xp_earned
        assert not (her.is_gone and Holding.objects.filter(character=her, tier__gt=0).exists())
    for site in Site.objects.exclude(holder=None):
        assert site.holdings.get(character=site.holder_id).tier == Tier.FIXTURE
    for fief in Fief.objects.exclude(holder=None):
        assert fief.sites.filter(holder=fief.holder_id).count() >= 2


def test_values_stay_in_range_and_the_journal_reconciles_after_any_sequence(game):
    cast = [game.character(name, xp=14, traits={"Charisma": 5}) for name in ("Ada", "Bea")]
    sites = game.town(*map(site_plan, ("Diner", "Chapel", "Depot")))
    act = acts(game, form_coterie(game.storyteller, "The Lamplighters"))
    # They start at the edges: Ada one step from a fief, Bea one night from torpor.
    steps.hold(game, cast[0], *sites[:2])
    steps.bank(game, cast[1], sites[0], 9)
    steps.drain(game, cast[1])
    steps.hurt(game, cast[1], 7, "bashing")
    step = st.tuples(
        st.sampled_from(list(act)), st.integers(0, 1), st.integers(0, 2), st.integers(0, 4)
    )

    @settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=25,
        suppress_health_check=[HealthCheck.too_slow],
    )
    @given(st.lists(step, min_size=10, max_size=20))
    @example([("take fief", 0, 0, 0), ("turn", 0, 0, 0), ("mark", 0, 0, 3), ("undo", 0, 0, 0)])
    def play(script):
        with transaction.atomic():
            for name, who, where, n in script:
                with suppress(Refusal):
                    act[name](cast[who], sites[where], n)
                check_ranges()
            assert game.differences() == []
            transaction.set_rollback(True)

    play()
