import pytest

from chronicle.journal.writing import open_entry
from chronicle.models import Entry
from chronicle.refusal import Refusal
from salon.offices import overseeing, powers, terms
from salon.offices.models import Force, Tenure
from salon.status import petitions
from salon.status.models import Act, Story
from salon.status.reading import standing_of
from sheets.models import State
from sheets.states.services import set_state
from tests.salon.offices.steps import (
    broken_boon,
    destroy,
    house_rule,
    kindred,
    last_decree,
    last_term,
    officer,
    temporary,
    traits,
    undo,
    uses,
    voice,
)
from tests.support.game import Game, fresh

BOON = "Strip for a broken boon"


@pytest.fixture
def game(live_game):
    yield live_game
    assert not live_game.differences()


@pytest.fixture
def bea(game):
    return kindred(game, "Bea", "Admired", "Just")


def new_session(game):
    with open_entry(game.storyteller, "status.session", "A new session") as entry:
        entry.create(Story(new_story=False, night=entry.chronicle.night))


def overrules(game, term):
    overseeing.overrule(voice(game, term), term, last_decree(), words="Not in my name")


def test_the_prince_grants_and_strips_for_one_temporary_each(game, bea):
    prince = officer(game, "Prince")
    uses(game, prince, "Grant Status", bea, trait="Praised", words="She held the door")
    granted = Act.objects.filter(character=bea).latest("pk")
    assert (granted.by, granted.right, granted.why) == (
        prince.character,
        "Prince",
        "She held the door",
    )
    uses(game, prince, "Strip Status", bea, trait="Just")
    assert (traits(bea), temporary(prince.character)) == (["Admired", "Praised"], 1)


def test_the_prince_acknowledges_free(game):
    prince, stray = officer(game, "Prince"), kindred(game, "Stray", acknowledged=False)
    uses(game, prince, "Acknowledge", stray, words="")
    assert fresh(stray).acknowledged and temporary(prince.character) == 3


def test_the_fourth_grant_to_one_person_in_a_session_costs_permanent_status(game, bea):
    prince = officer(game, "Prince", "Just", "Feared", "Adored")
    for name in ("Praised", "Faultless", "Respected"):
        uses(game, prince, "Grant Status", bea, trait=name)
    uses(game, prince, "Grant Status", kindred(game, "Cy"), trait="Praised")
    assert len(traits(prince.character)) == 6

    with pytest.raises(Refusal, match="it is now 1 permanent Status"):
        uses(game, prince, "Grant Status", bea, trait="Adored", quoted=[1, 0])
    uses(game, prince, "Grant Status", bea, trait="Adored", quoted=[0, 1], pay_with="Just")

    assert len(traits(bea)) == 6 and "Just" not in traits(prince.character)
    new_session(game)
    uses(game, prince, "Grant Status", bea, trait="Famous", quoted=[1, 0])
    assert len(traits(prince.character)) == 5


def test_without_temporary_status_nothing_happens_unless_staff_waive_the_cost(game, bea):
    primogen = officer(game, "Primogen")
    uses(game, primogen, "Strip Status in the clan", bea, trait="Just")
    with pytest.raises(Refusal, match="takes 1 temporary Status, and The Primogen has 0"):
        uses(game, primogen, "Strip Status in the clan", bea)
    with pytest.raises(Refusal, match="Only a storyteller overrides"):
        uses(game, primogen, "Strip Status in the clan", bea, waive=True)
    assert traits(bea) == ["Admired"]

    powers.use(game.storyteller, primogen, "Strip Status in the clan", bea, words="So", waive=True)

    assert traits(bea) == [] and game.last_entry().override


def test_an_officer_is_held_to_her_own_powers_and_cannot_use_them_on_herself(game, bea):
    prince = officer(game, "Prince")
    with pytest.raises(Refusal, match="not among the Prince's powers"):
        uses(game, prince, "Strip for scandal", bea)
    with pytest.raises(Refusal, match="on herself"):
        uses(game, prince, "Grant Status", prince.character, trait="Just")
    with pytest.raises(Refusal, match="Say why"):
        uses(game, prince, "Strip Status", bea, words=" ")
    for member in (game.narrator, game.auditor, game.member("rival")):
        with pytest.raises(Refusal, match="not yours"):
            powers.use(member, prince, "Strip Status", bea, words="Mine now")


def test_an_offices_traits_cannot_be_stripped(game):
    prince, harpy = officer(game, "Prince"), officer(game, "Harpy")
    with pytest.raises(Refusal, match="comes with her office"):
        uses(game, harpy, "Strip for scandal", prince.character, trait="Exalted")


@pytest.mark.parametrize("absence", ["marked", "away", "vacant"])
def test_the_seneschal_acts_only_in_the_princes_absence(game, bea, absence):
    prince, seneschal = officer(game, "Prince"), officer(game, "Seneschal")
    with pytest.raises(Refusal, match="only in the Prince's absence"):
        uses(game, seneschal, "Strip Status", bea)
    if absence == "marked":
        terms.set_absent(game.player, prince, absent=True)
        with pytest.raises(Refusal, match="marked absent"):
            uses(game, prince, "Strip Status", bea)
    elif absence == "away":
        set_state(game.storyteller, prince.character, State.AWAY, seen="in_play", reason="Abroad")
    else:
        terms.step_down(game.player, prince)

    uses(game, seneschal, "Strip Status", bea, trait="Just")

    assert (traits(bea), temporary(seneschal.character)) == (["Admired"], 1)


@pytest.mark.parametrize(
    ("power", "trait"), [("Grant Status", "Praised"), ("Strip Status", "Just"), ("Acknowledge", "")]
)
def test_the_prince_overrules_her_seneschal_once_and_at_no_cost(game, bea, power, trait):
    target = bea if trait else kindred(game, "Stray", acknowledged=False)
    before = traits(target), target.acknowledged
    seneschal = officer(game, "Seneschal")
    uses(game, seneschal, power, target, trait=trait)
    prince = officer(game, "Prince")

    overrules(game, prince)

    assert (traits(target), fresh(target).acknowledged) == before
    assert last_decree().force == Force.OVERRULED and temporary(prince.character) == 3
    with pytest.raises(Refusal, match="already been overruled"):
        overrules(game, prince)
    undo(game)
    assert last_decree().force == Force.STANDS


def test_nobody_overrules_an_office_that_does_not_answer_to_hers(game, bea):
    prince, harpy = officer(game, "Prince"), officer(game, "Harpy")
    uses(game, harpy, "Strip for scandal", bea)
    with pytest.raises(Refusal, match="does not answer to her"):
        overrules(game, prince)


def test_a_primogens_powers_follow_the_claimed_clan_and_never_the_true_one(game):
    primogen = officer(game, "Primogen", "Just")
    hiding = kindred(game, "Vi", clan="Brujah", claimed_clan="Ventrue")
    honest = kindred(game, "Vo", clan="Ventrue")
    refusals = []
    for her in (hiding, honest):
        with pytest.raises(Refusal, match="does not claim to be Brujah") as refused:
            uses(game, primogen, "Grant Status in the clan", her, trait="Just")
        refusals.append(str(refused.value).replace(her.name, ""))
    assert refusals[0] == refusals[1]

    impostor = kindred(game, "Imp", clan="Lasombra", claimed_clan="Brujah")
    uses(game, primogen, "Grant Status in the clan", impostor, trait="Just")
    assert (traits(impostor), temporary(primogen.character)) == (["Just"], 1)


def test_a_whip_acts_as_her_primogen_who_may_overrule_and_dismiss_her(game, bea):
    primogen, other = officer(game, "Primogen"), officer(game, "Primogen", name="V", clan="Ventrue")
    uses(game, primogen, "Name a Whip", kindred(game, "Whip", "Just"))
    whip = last_term()
    uses(game, whip, "Strip Status in the clan", bea, trait="Just")
    assert (str(whip), traits(bea), temporary(whip.character)) == ("Brujah Whip", ["Admired"], 0)
    with pytest.raises(Refusal, match="cannot overrule"):
        overrules(game, other)
    with pytest.raises(Refusal, match="cannot dismiss"):
        overseeing.dismiss(game.player, other, whip, words="Go")

    overrules(game, primogen)
    overseeing.dismiss(game.player, primogen, whip, words="Go")

    assert (traits(bea), fresh(whip).tenure) == (["Admired", "Just"], Tenure.REMOVED)


def test_naming_someone_whose_end_is_unannounced_gives_nothing_away(game, bea):
    sheriff = officer(game, "Sheriff")
    destroy(game, bea, announce=False)
    uses(game, sheriff, "Name a deputy", bea)
    assert last_term().lingers and not last_term().is_held


def test_the_harpy_collects_one_for_each_primogen_once_a_session(game):
    harpy = officer(game, "Harpy")
    with pytest.raises(Refusal, match="No Primogen is in office"):
        uses(game, harpy, "Collect from the Primogen")
    for clan in ("Brujah", "Ventrue", "Gangrel"):
        officer(game, "Primogen", name=clan, clan=clan)

    uses(game, harpy, "Collect from the Primogen")

    assert temporary(harpy.character) == 1 + 3
    with pytest.raises(Refusal, match="collected in this session"):
        uses(game, harpy, "Collect from the Primogen")


@pytest.mark.parametrize(
    ("office", "power"),
    [
        ("Harpy", "Strip for scandal"),
        ("Sheriff", "Strip for a refused summons"),
        ("Deputy", "Strip for a refused summons"),
        ("Keeper of Elysium", "Strip for a breach of the Masquerade"),
        ("Scourge", "Strip for harbouring the unpresented"),
    ],
)
def test_these_strip_one_permanent_free_but_only_with_evidence(game, bea, office, power):
    term = officer(game, office)
    had = temporary(term.character)
    with pytest.raises(Refusal, match="needs public evidence"):
        uses(game, term, power, bea, words="")
    uses(game, term, power, bea, trait="Just", words="Three saw it")
    assert (traits(bea), temporary(term.character)) == (["Admired"], had)


def test_the_sheriff_is_immune_to_the_keeper_alone(game):
    sheriff = officer(game, "Sheriff", "Just").character
    with pytest.raises(Refusal, match="whom the Keeper of Elysium cannot strip"):
        uses(
            game,
            officer(game, "Keeper of Elysium"),
            "Strip for a breach of the Masquerade",
            sheriff,
        )
    uses(game, officer(game, "Harpy"), "Strip for scandal", sheriff)
    assert traits(sheriff) == ["Feared"]


def test_the_harpy_restores_for_one_temporary(game, bea):
    harpy = officer(game, "Harpy")
    with pytest.raises(Refusal, match="has lost no Status"):
        uses(game, harpy, "Restore Status", bea)
    uses(game, officer(game, "Prince"), "Strip Status", bea, trait="Just")
    uses(game, harpy, "Restore Status", bea, trait="Just")
    assert (traits(bea), temporary(harpy.character)) == (["Admired", "Just"], 0)


def test_a_house_may_hold_the_harpy_to_restoring_what_a_harpy_stripped(game, bea):
    house_rule(game, "offices.restores_own_only", True)
    harpy = officer(game, "Harpy")
    uses(game, harpy, "Strip for scandal", bea, trait="Admired")
    uses(game, officer(game, "Prince"), "Strip Status", bea, trait="Just")
    with pytest.raises(Refusal, match="has lost no Just"):
        uses(game, harpy, "Restore Status", bea, trait="Just")
    uses(game, harpy, "Restore Status", bea)
    assert traits(bea) == ["Admired"]


def test_the_harpy_gives_a_trait_to_sponsor_a_lesser_harpy_who_strips_temporary(game, bea):
    harpy, cy = officer(game, "Harpy"), kindred(game, "Cy")
    uses(game, harpy, "Sponsor a lesser harpy", cy)
    assert (temporary(harpy.character), temporary(cy)) == (0, 1)

    uses(game, last_term(), "Strip temporary Status", bea)

    assert (traits(bea), temporary(bea)) == (["Admired", "Just"], 1)
    overrules(game, harpy)
    assert temporary(bea) == 2


def test_a_strip_over_a_broken_boon_is_free_names_the_boon_and_relies_on_its_breaking(game, bea):
    harpy, boon = officer(game, "Harpy"), broken_boon(game, bea)
    breaking = game.last_entry()

    uses(game, harpy, BOON, boon=boon, trait="Just", words="")

    strip = game.last_entry()
    assert (traits(bea), temporary(harpy.character)) == (["Admired"], 1)
    assert strip.detail["boon"] == boon.pk and f"boon no. {boon.pk}" in strip.reason
    assert breaking in Entry.objects.filter(relied_on_by__entry=strip)
    with pytest.raises(Refusal, match="relies on this"):
        undo(game, breaking)


def test_one_broken_boon_is_punished_once_unless_that_is_reversed(game, bea):
    harpy, boon = officer(game, "Harpy"), broken_boon(game, bea)
    uses(game, harpy, BOON, boon=boon)
    with pytest.raises(Refusal, match="punished already"):
        uses(game, harpy, BOON, boon=boon)
    undo(game)
    assert traits(bea) == ["Admired", "Just"]
    uses(game, harpy, BOON, boon=boon)
    assert len(traits(bea)) == 1


def test_a_private_boon_is_no_public_evidence(game, bea):
    harpy, boon = officer(game, "Harpy"), broken_boon(game, bea, registered=False)
    for choices in ({"boon": boon}, {"target": bea}):
        with pytest.raises(Refusal, match="that the court can read of"):
            uses(game, harpy, BOON, **choices)


def test_where_staff_confirm_first_nothing_moves_until_they_do(game, bea):
    house_rule(game, "status.confirm_first", "always")
    prince = officer(game, "Prince")
    asked = uses(game, prince, "Strip Status", bea, trait="Just")
    assert (len(traits(bea)), temporary(prince.character)) == (2, 3)
    petitions.confirm(game.storyteller, asked)
    assert (traits(bea), temporary(prince.character)) == (["Admired"], 2)

    late = uses(game, prince, "Strip Status", bea, trait="Admired")
    terms.step_down(game.player, prince)
    with pytest.raises(Refusal, match="is over"):
        petitions.confirm(game.storyteller, late)


def test_a_house_rule_changes_what_a_power_costs(game, bea):
    house_rule(game, "offices.powers.Strip Status.temporary", 3)
    prince = officer(game, "Prince")
    uses(game, prince, "Strip Status", bea)
    assert temporary(prince.character) == 0


def test_reversing_a_power_gives_back_the_trait_and_the_cost(game, bea):
    prince = officer(game, "Prince")
    uses(game, prince, "Strip Status", bea)
    undo(game)
    assert (len(traits(bea)), temporary(prince.character), last_decree().force) == (2, 3, "")


def test_on_table_sheets_a_grant_is_a_dot_to_pay_for_and_a_lesser_harpy_takes_a_dot(db):
    game = Game()
    bea, harpy = kindred(game, "Bea", "one", "two"), officer(game, "Harpy")
    uses(game, officer(game, "Prince"), "Grant Status", bea)
    assert (standing_of(bea).permanent, standing_of(bea).unpaid) == (2, 1)

    uses(game, harpy, "Sponsor a lesser harpy", kindred(game, "Cy"))
    uses(game, last_term(), "Strip for scandal", bea)
    assert standing_of(bea).permanent == 1
    overrules(game, harpy)
    assert standing_of(bea).permanent == 2
    assert not game.differences()
