import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle.journal.reversal import reverse
from chronicle.models import Notice, Role
from chronicle.refusal import Refusal
from desk.plots.shutting import shut_out
from heritage.lineage.reading import stock_of
from heritage.lineage.seeing import choices_for
from heritage.lineage.siring import record_sire
from sheets.models import Character
from tests.heritage.lineage.steps import a_past_match, bring, elevate, key, sires_seen
from tests.support.filling import form_on, words
from tests.support.game import fresh

ANYWAY = {"override": True, "reason": "The story"}


def sired(game, childe, sire, **terms):
    record_sire(game.storyteller, key(childe), sire and key(sire), **terms)
    return game.last_entry()


def elder(game, name="Osric", **details):
    return game.character(name, player=None, **{"clan": "Ventrue", "generation": 12} | details)


@pytest.fixture
def ada(game):
    return game.character(clan="Ventrue")


def book(game, member):
    return words(game.client(member).get(game.url("lineage")))


def test_a_link_writes_her_sires_public_name_on_her_sheet_and_tells_her(game, ada):
    sired(game, ada, elder(game, known_as="The Deacon"))
    assert fresh(ada).sire == "The Deacon"
    assert "The Deacon" in Notice.objects.filter(member=game.player).latest("pk").text
    assert sires_seen(game.player) == {"Ada": "The Deacon"}
    assert sires_seen(game.auditor) == {"Ada": "Osric"}
    assert game.differences() == []


@pytest.mark.parametrize(
    ("details", "why"),
    [
        ({"clan": "Brujah"}, "Ada is Ventrue, but Osric is Brujah"),
        ({"generation": 9}, "is of generation 10, but Ada is of generation 13"),
        ({"kind": "mortal", "generation": None}, "Osric is not a vampire"),
    ],
)
def test_a_sire_who_does_not_fit_needs_an_override_and_a_reason(game, ada, details, why):
    osric = elder(game, **details)
    with pytest.raises(Refusal, match=why):
        sired(game, ada, osric)
    with pytest.raises(Refusal, match="needs a reason"):
        sired(game, ada, osric, override=True)
    assert sired(game, ada, osric, **ANYWAY).override


def test_a_caitiff_may_be_anyones_childe(game):
    assert not sired(game, game.character(clan="Caitiff"), elder(game)).override


def test_nobody_is_her_own_forebear_even_by_override_or_reversal(game, ada):
    osric = elder(game)
    sired(game, ada, osric)
    for sire in (ada, osric):
        with pytest.raises(Refusal, match="her own forebear"):
            sired(game, osric, sire, **ANYWAY)
    struck = sired(game, ada, None)
    sired(game, osric, ada, **ANYWAY)
    with pytest.raises(Refusal, match="her own forebear"):
        reverse(game.storyteller, struck, reason="A slip")


def test_reversal_restores_the_link_and_the_sheet_latest_first(game):
    ada, osric = game.character(clan="Ventrue", sire="A stranger"), elder(game)
    first, second = sired(game, ada, osric), sired(game, ada, osric, known=True)
    with pytest.raises(Refusal, match="Reverse that first"):
        reverse(game.storyteller, first, reason="A slip")
    for entry in (second, first):
        reverse(game.storyteller, entry, reason="A slip")
    assert (fresh(ada).sire, sires_seen(game.narrator)) == ("A stranger", {})
    sired(game, ada, osric)
    assert sires_seen(game.narrator) == {"Ada": "Osric"}
    assert game.differences() == []


def test_striking_out_clears_her_sheet_or_puts_an_elder_back_under_her_games_sire(game, ada):
    osric, vampire = elder(game), elevate(a_past_match(game), "Dragomir")
    dragomir = bring(game, vampire)
    for childe in (ada, vampire):
        sired(game, childe, osric, **ANYWAY)
    assert fresh(dragomir).sire == "Osric"
    for childe in (ada, vampire):
        sired(game, childe, None)
    assert (fresh(ada).sire, fresh(dragomir).sire) == ("", dragomir.sire)


def test_a_name_on_a_sheet_is_offered_and_a_stale_one_is_pointed_out(game):
    ada, osric = game.character(clan="Ventrue", sire="osric"), elder(game)
    assert "Is Ada the childe of Osric?" in book(game, game.storyteller)
    page = game.client(game.storyteller).get(game.url("lineage_sire"), {"childe": key(ada)})
    assert form_on(page)["sire"] == ["Osric"]
    sired(game, ada, osric)
    assert "From the sheets" not in book(game, game.storyteller)
    Character.objects.filter(pk=osric.pk).update(name="Oswin")
    assert "bring it in step" in book(game, game.storyteller)
    sired(game, ada, osric)
    assert fresh(ada).sire == "Oswin"


def test_namesakes_are_told_apart_by_their_legacy(game, ada):
    for name in ("Spring", "Autumn", "Autumn"):
        elevate(a_past_match(game, name=name), "Ada")
    offered = list(choices_for(game.storyteller, stock_of(game.chronicle)))
    assert offered == ["Ada", "Ada (Autumn)", "Ada (Autumn) 2", "Ada (Spring)"]


def test_a_players_page_is_the_same_after_everything_that_is_kept_from_her(game):
    ada = game.character(clan="Ventrue", sire="A stranger")
    match = a_past_match(game)
    first, second = elevate(match, "Dragomir"), elevate(match, "Marfa")
    before, notices = book(game, game.player), Notice.objects.count()
    bring(game, first, revealed=False)
    bring(game, second, revealed=True, known_as="The Widow")
    hidden = elder(game, revealed=False)
    sired(game, ada, hidden, known=True)
    sired(game, hidden, first, known=True, **ANYWAY)
    sired(game, first, second, **ANYWAY)
    sired(game, elder(game, "Cuthbert"), second, **ANYWAY)
    assert book(game, game.player) == before
    assert (fresh(ada).sire, Notice.objects.count()) == ("A stranger", notices)
    assert sires_seen(game.player)["Ada"] == "A stranger"
    assert sires_seen(game.narrator)["Ada"] == "Osric"


def test_above_her_sire_she_sees_only_what_is_made_known_and_no_true_blood(game, ada):
    osric, edda = elder(game), elder(game, "Edda", generation=11, concept="A spy")
    sired(game, ada, osric)
    sired(game, osric, edda)
    other = game.member("other")
    assert (sires_seen(game.player), sires_seen(other)) == ({"Ada": "Osric"}, {})
    sired(game, osric, edda, known=True)
    assert sires_seen(game.player) == {"Ada": "Osric", "Osric": "Edda"}
    page = book(game, other)
    assert "Edda" in page
    assert not [word for word in ("Ada", "Ventrue", "generation", "spy") if word in page]


def test_the_dead_keep_their_place_and_the_withdrawn_lose_it(game, ada):
    osric = elder(game)
    sired(game, ada, osric)
    his = Character.objects.filter(pk=osric.pk)
    his.update(state="destroyed")
    assert "Destroyed" in book(game, game.narrator) and "Destroyed" not in book(game, game.player)
    his.update(announced=True)
    assert "Destroyed" in book(game, game.player)
    his.update(withdrawn=True)
    assert sires_seen(game.narrator) == {}


def test_a_storyteller_who_is_shut_out_neither_sees_nor_changes_the_link(game, ada):
    osric, second = elder(game), game.member("second", Role.STORYTELLER)
    sired(game, osric, elder(game, "Edda", generation=11))
    sired(game, ada, osric)
    shut_out(game.storyteller, second, ada)
    second = fresh(second)
    assert sires_seen(second) == {"Osric": "Edda"}
    with pytest.raises(Refusal, match="shut out"):
        record_sire(second, key(osric), key(ada), **ANYWAY)


def test_an_empty_book_leads_to_heritage_and_anothers_practice_is_folded(game):
    assert "Go to Heritage" in book(game, game.player)
    elevate(a_past_match(game, practice=True), "Dragomir")
    assert "1 line from the practice games" in book(game, game.player)
    assert "practice games" not in book(game, game.storyteller)


def test_a_long_line_is_drawn_in_as_many_queries_as_a_short_one(game):
    match, counts = a_past_match(game), []
    client, sire = game.client(game.storyteller), elevate(match, "Dragomir")
    for numbers in (range(1), range(1, 10)):
        for n in numbers:
            childe = elevate(match, f"Elder {n}")
            bring(game, childe)
            sired(game, childe, sire, **ANYWAY)
            sire = childe
        with CaptureQueriesContext(connection) as made:
            page = client.get(game.url("lineage")).text
        counts.append(len(made))
    assert counts[0] == counts[1]
    assert "<small>childe of Elder 8</small>" in page
