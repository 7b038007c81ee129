"""Borders for a town that has only pins."""

from hypothesis import given, settings
from hypothesis import strategies as st

from downtime.town.plan import penance
from downtime.town.tracing import encloses, trace


def owners(outlines, pin):
    return [pk for pk, outline in outlines.items() if encloses(outline, pin)]


def test_every_pin_of_penance_lies_in_its_own_traced_fief_and_district_and_no_other():
    pins = {
        (d, 10 * d + f): [site.at for site in fief.sites]
        for d, district in enumerate(penance().districts)
        for f, fief in enumerate(district.fiefs)
    }
    traced = trace(1000, 1400, pins)
    for (district, fief), own in pins.items():
        for pin in own:
            assert (owners(traced.districts, pin), owners(traced.fiefs, pin)) == (
                [district],
                [fief],
            )


def test_a_fief_that_is_ringed_by_another_can_still_be_picked():
    ring = [(x, y) for x in (350, 500, 650) for y in (350, 500, 650) if (x, y) != (500, 500)]
    traced = trace(1000, 1000, {(1, 1): [(500, 500)], (1, 2): ring})
    assert owners(traced.fiefs, (500, 500)) == [1]
    assert all(owners(traced.fiefs, pin) == [2] for pin in ring)


spots = st.lists(st.tuples(st.integers(0, 400), st.integers(0, 250)), min_size=1, max_size=3)


@settings(max_examples=25, deadline=None)
@given(st.lists(spots, min_size=1, max_size=4))
def test_every_fief_gets_ground_wherever_its_pins_are(fiefs):
    traced = trace(400, 250, {(n % 2, n): pins for n, pins in enumerate(fiefs)})
    assert all(len(traced.fiefs[n]) > 3 for n in range(len(fiefs)))
