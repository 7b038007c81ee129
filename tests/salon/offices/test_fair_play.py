"""What previews promise, whom staff may favour, and what an ending does at court."""

import re
from html import unescape

import pytest

from chronicle.refusal import Refusal
from salon.offices import overseeing
from salon.offices.court import office_url
from salon.offices.wielding import power_url
from salon.status import powers as own_powers
from salon.status import rulings
from salon.status.models import Pledge, Stage
from salon.status.rulings import Ruling
from sheets.endings.services import announce
from tests.salon.offices.steps import (
    broken_boon,
    destroy,
    kindred,
    last_decree,
    officer,
    seat,
    temporary,
    undo,
    uses,
)
from tests.salon.status import steps as status
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh, post


def aimed(game, term, power, name):
    return f"{power_url(game.player, term, power)}&on={name}"


def test_a_storyteller_cannot_favour_her_own_character_through_the_prince(live_game):
    game = live_game
    prince = officer(game, "Prince", "Just", player=None)
    hers = kindred(game, "Mine", player=game.storyteller)
    game.member("second", "storyteller")
    for favour in (
        lambda: uses(game, prince, "Grant Status", hers, trait="Admired"),
        lambda: status.uses(game, prince.character, own_powers.CEDE, hers),
        lambda: own_powers.lend(game.storyteller, prince.character, hers),
        lambda: seat(game, hers, "Harpy"),
    ):
        with pytest.raises(Refusal, match="your own character"):
            favour()
    assert (status.permanent(hers), temporary(hers)) == (0, 0)
    uses(game, prince, "Strip Status", hers)
    assert not fresh(hers).acknowledged


@pytest.mark.parametrize(("office", "clan"), [("Prince", "Ventrue"), ("Primogen", "Brujah")])
def test_a_pledge_does_not_find_out_that_an_officer_is_secretly_gone(live_game, office, clan):
    game = live_game
    target = officer(game, office, "Just", "Feared", player=None, clan=clan).character
    ada = kindred(game, "Ada", "Just", "Admired", "Adored", "Famous", player=game.player)
    if office == "Prince":
        seat(game, ada, "Primogen")
    destroy(game, target, announce=False)
    status.uses(game, ada, own_powers.PLEDGE, target, amount=1)
    assert Pledge.objects.get().stage == Stage.WAITING


def test_announcing_an_end_frees_the_loans_and_pledges_that_it_had_left_standing(live_game):
    game = live_game
    elder = officer(game, "Primogen", "Just", "Feared", player=None).character
    ada, bea = kindred(game, "Ada", "Just", player=game.player), kindred(game, "Bea")
    own_powers.lend(game.player, ada, elder)
    own_powers.lend(game.storyteller, elder, bea)
    status.uses(game, ada, own_powers.PLEDGE, elder, amount=1)

    def now():
        return temporary(ada), temporary(bea), Pledge.objects.get().stage

    destroy(game, elder, announce=False)
    assert now() == (0, 1, Stage.WAITING)
    announce(game.storyteller, fresh(elder))
    assert now() == (1, 0, Stage.WITHDRAWN)
    assert "has back what she lent" in status.notices(game.player)[-1]
    undo(game)
    assert now() == (0, 1, Stage.WAITING) and status.agrees(game)
    announce(game.storyteller, fresh(elder))
    assert now() == (1, 0, Stage.WITHDRAWN) and status.agrees(game)


def test_an_end_announced_at_once_settles_the_court_once_and_can_be_reversed(live_game):
    game = live_game
    primogen = officer(game, "Primogen", "Just", player=None)
    bea = kindred(game, "Bea")
    uses(game, primogen, "Name a Whip", bea)
    own_powers.lend(game.storyteller, primogen.character, bea)
    destroy(game, primogen.character, announce=True)
    assert (status.permanent(primogen.character), temporary(bea)) == (1, 0)
    undo(game)
    assert (status.permanent(primogen.character), temporary(bea)) == (2, 1)
    assert fresh(primogen).is_held and status.agrees(game)


def test_the_harpy_restores_an_acknowledgment_first_and_then_a_paid_dot(game):
    harpy, bea = officer(game, "Harpy"), kindred(game, "Bea", "Just", acknowledged=False)
    rulings.acknowledge(game.storyteller, bea, Ruling("Presented"))
    for _ in range(2):
        uses(game, harpy, "Strip for scandal", bea)
    client, url = game.client(game.player), aimed(game, harpy, "Restore Status", "Bea")

    assert "Bea is Acknowledged again" in words(client.get(url))
    fill(client, url, words="Forgiven")
    assert fresh(bea).acknowledged
    assert "Bea's Status goes from 0 to 1" in words(client.get(url))
    fill(client, url, words="Forgotten")
    assert status.permanent(bea) == 1 and status.agrees(game)


def test_a_stale_strip_does_not_take_an_acknowledgment_unawares(game):
    harpy, bea = officer(game, "Harpy"), kindred(game, "Bea", "Just")
    client, url = game.client(game.player), aimed(game, harpy, "Strip for scandal", "Bea")
    stale = form_on(client.get(url)) | {"words": "The photographs"}
    status.strips(game, bea)

    refused = post(client, url, stale)

    assert "would now take her Acknowledgment" in words(refused) and fresh(bea).acknowledged
    assert "Bea loses her Acknowledgment. Her Status stays at 0" in words(refused)
    post(client, url, form_on(refused))
    assert not fresh(bea).acknowledged


def test_a_preview_does_not_promise_what_would_be_refused(game):
    sheriff = officer(game, "Sheriff")
    kindred(game, "Bea", acknowledged=False)
    shown = words(game.client(game.player).get(aimed(game, sheriff, "Name a deputy", "Bea")))
    assert "Only the Acknowledged hold office" in shown and "becomes Deputy" not in shown
    kindred(game, "Cy")
    before = game.last_entry()
    shown = words(game.client(game.player).get(aimed(game, sheriff, "Name a deputy", "Cy")))
    assert "Cy becomes Deputy" in shown and game.last_entry() == before


def test_a_status_page_offers_an_officer_her_powers_over_that_character(live_game):
    game = live_game
    harpy, bea = officer(game, "Harpy"), kindred(game, "Bea", "Just")
    officer(game, "Prince", player=None)
    broken_boon(game, kindred(game, "Cy", "Just"))
    client = game.client(game.player)
    page = client.get(game.url("standing", bea.pk))
    assert "As Harpy" in words(page) and "Collect" not in words(page)
    assert "As Prince" not in words(page)

    def follow(power):
        return words(client.get(unescape(re.search(f'href="([^"]+)">{power}', page.text)[1])))

    assert "Bea's Status goes from 1 to 0" in follow("Strip for scandal")
    assert "None of hers is waiting" in follow("Strip for a broken boon")
    assert "As Harpy" not in words(client.get(game.url("standing", harpy.character_id)))
    staffs = words(game.client(game.storyteller).get(game.url("standing", bea.pk)))
    assert "As Prince" in staffs and "As Harpy" not in staffs


def test_stripped_temporary_status_is_not_given_back_after_a_refresh(live_game):
    game = live_game
    harpy, bea = officer(game, "Harpy"), kindred(game, "Bea", "Just")
    uses(game, officer(game, "Lesser Harpy", player=None), "Strip temporary Status", bea)
    rulings.begin(game.storyteller, new_story=False, refresh=True)
    with pytest.raises(Refusal, match="refreshed since"):
        overseeing.overrule(game.player, harpy, last_decree(), words="Too harsh")
    assert temporary(bea) == 1


def test_an_overruling_answers_the_latest_act_on_a_trait(live_game):
    game = live_game
    primogen, bea = officer(game, "Primogen"), kindred(game, "Bea")
    whip = officer(game, "Whip", "Just", "Feared", player=None)
    uses(game, whip, "Grant Status in the clan", bea, trait="Admired")
    granted = last_decree()
    uses(game, whip, "Strip Status in the clan", bea, trait="Admired")
    with pytest.raises(Refusal, match="has acted on Admired since"):
        overseeing.overrule(game.player, primogen, granted, words="No")


def test_stripping_a_lesser_does_not_offer_an_acknowledgment_that_must_go_last(live_game):
    game = live_game
    ada = kindred(game, "Ada", "Just", "Feared", "Adored", player=game.player)
    kindred(game, "Bea", "Acknowledged", "Admired")
    url = game.url("use_status", ada.pk, "strip")
    shown = words(game.client(game.player).get(url, {"whom": "Bea"}))
    assert "Admired (" in shown and "Acknowledged (" not in shown


def test_the_clanless_have_no_vacant_seat_among_the_primogen(game):
    officer(game, "Primogen")
    kindred(game, "Stray", clan="Caitiff")
    assert "Vacant for" not in words(
        game.client(game.player).get(office_url(game.player, "Primogen"))
    )
