"""No sequence of ordinary actions overfills a level."""

from collections import Counter
from contextlib import suppress

from django.db import transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from chronicle.models import Entry
from chronicle.refusal import Refusal
from salon.ledger import ceding
from salon.ledger.models import Cession
from sheets.creation import services as drafts
from sheets.models import State, Trait
from tests.salon.ledger import steps
from tests.support.drafts import submitted

SEATS = {3: 3, 4: 2, 5: 1}
LEVELS = (5, 4, 4, 3, 3, 2)
ACTS = (
    *("earn", "pay", "cede", "offer", "accept", "fall", "edit", "approve", "leave", "return"),
    "reverse",
)


def act(game, cast, waiting, name, who, n):
    her, teller = cast[who], game.storyteller
    standing = Entry.objects.filter(reverses=None, reversal=None).order_by("-pk")
    offer = Cession.objects.order_by("pk").last()
    {
        "earn": lambda: steps.earns(game, her, "Street"),
        "pay": lambda: steps.pays(game, her, "Street"),
        "cede": lambda: ceding.cede(teller, her, "Street"),
        "offer": lambda: ceding.offer(teller, her, "Street", cast[n]),
        "accept": lambda: offer and ceding.accept(teller, offer),
        "fall": lambda: steps.falls(game, her, "Street"),
        "edit": lambda: steps.edits(game, her, {("influence", "Street"): n}),
        "approve": lambda: drafts.approve(teller, waiting[n % 2], seen=waiting[n % 2].revision),
        "leave": lambda: steps.becomes(game, her, State.RETIRED),
        "return": lambda: steps.becomes(game, her, State.IN_PLAY),
        "reverse": lambda: steps.undo(game, standing[n % 4]),
    }[name]()


def sitting():
    rows = Trait.objects.filter(group="influence").exclude(character__state=State.RETIRED)
    levels = rows.values_list("rating", "earned")
    return Counter(n for paid, earned in levels for n in range(paid, paid + earned + 1))


def test_no_sequence_of_ordinary_actions_overfills_a_level(game):
    cast = [steps.holder(game, f"Holder {n}", Street=level) for n, level in enumerate(LEVELS)]
    picks = {"influence:Street": 3, "backgrounds:Resources": 0}
    waiting = [submitted(game, name=name, **picks) for name in ("Nell", "Olive")]
    number = st.integers(0, len(cast) - 1)

    @settings(
        max_examples=25, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
    )
    @given(st.lists(st.tuples(st.sampled_from(ACTS), number, number), min_size=6, max_size=16))
    @example([("leave", 0, 0), ("earn", 1, 0), ("reverse", 0, 1), ("return", 0, 0)])
    @example([("fall", 1, 0), ("earn", 3, 0), ("reverse", 0, 1), ("approve", 0, 0)])
    @example([("approve", 0, 0), ("approve", 0, 1), ("offer", 0, 1), ("accept", 0, 0)])
    def holds(sequence):
        with transaction.atomic():
            for step in sequence:
                with suppress(Refusal):
                    act(game, cast, waiting, *step)
                over = {n: count for n, count in sitting().items() if count > SEATS.get(n, 99)}
                assert not over and max(sitting(), default=0) <= 5
            assert not game.differences()
            transaction.set_rollback(True)

    holds()
