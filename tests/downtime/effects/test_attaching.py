from datetime import date
from decimal import Decimal

import pytest

from chronicle.models import Entry, Role
from chronicle.refusal import Refusal
from downtime.effects import services
from downtime.effects.models import Effect
from downtime.effects.reading import released_for
from downtime.effects.services import NeedsOverride
from sheets.blood.ghouls import make_ghoul
from sheets.experience.services import award_xp
from sheets.items import catalogue
from sheets.items.models import Ware
from sheets.roster import ticking
from tests.downtime.effects.steps import answered, attach, cap_at, influence, notices, release, xp
from tests.downtime.steps import configure
from tests.salon.actions.steps import holder
from tests.support.filling import fill, form_on, said, words
from tests.support.game import fresh, post


def test_an_attached_effect_changes_nothing_and_tells_nobody(game):
    ada = game.character(traits={"Allies": 1})
    filing = answered(game, ada)
    entries, told = Entry.objects.count(), notices(game.player)
    xp(game, filing, 2)
    attach(game, filing, "background", heading="backgrounds", name="allies")
    assert [str(each) for each in filing.effects.order_by("pk")] == [
        "2 XP",
        "An earned dot of Allies",
    ]
    assert (Entry.objects.count(), notices(game.player)) == (entries, told)
    assert fresh(ada).xp_earned == 0 and released_for([filing]) == {}
    assert not game.differences()


def test_a_narrator_neither_attaches_nor_removes(game):
    filing = answered(game, game.character())
    with pytest.raises(Refusal, match="Only a storyteller"):
        xp(game, filing, 1, by=game.narrator)
    with pytest.raises(Refusal, match="Only a storyteller"):
        services.remove(game.narrator, xp(game, filing, 1))


def test_a_storyteller_leaves_her_own_character_to_a_colleague(game):
    filing = answered(game, game.character(player=game.storyteller, purse=100))
    colleague = game.member("second", Role.STORYTELLER)
    with pytest.raises(Refusal, match="your own character"):
        xp(game, filing, 1)
    fine = attach(game, filing, "money", cents=-100, by=colleague)
    with pytest.raises(Refusal, match="your own character"):
        services.remove(game.storyteller, fine)


def test_held_xp_counts_toward_the_cap_and_passing_it_takes_a_reason(game):
    cap_at(game, 3)
    ada = game.character()
    xp(game, answered(game, ada), 2)
    second = answered(game, ada)
    with pytest.raises(NeedsOverride, match="is 3 XP: Ada has room for 1"):
        xp(game, second, 2)
    assert not second.effects.exists()
    assert xp(game, second, 2, override="Earned").departures == ["The cap is 3 XP a month."]


def test_a_reason_is_not_kept_where_no_rule_is_broken(game):
    assert xp(game, answered(game, game.character()), 1, override="Why not").override_reason == ""


def test_taking_more_than_she_would_have_takes_a_reason(game):
    filing = answered(game, game.character(purse=10_00))
    attach(game, filing, "money", cents=-6_00)
    with pytest.raises(NeedsOverride, match=r"That is \$6.00; Ada would have \$4.00"):
        attach(game, filing, "money", cents=-6_00)


def test_the_last_seat_cannot_be_promised_twice_without_a_reason(game):
    ada, bea = (holder(game, name, Police=4) for name in ("Ada", "Bea"))
    influence(game, answered(game, ada), "Police")
    with pytest.raises(NeedsOverride, match="Police 5"):
        influence(game, answered(game, bea), "police")


def test_status_for_the_unacknowledged_takes_a_reason(live_game):
    filing = answered(live_game, live_game.character())
    with pytest.raises(NeedsOverride, match="must be Acknowledged"):
        attach(live_game, filing, "status", name="Admired", text="For the ball")


def test_no_reason_earns_generation_or_renews_anothers_ghoul(game):
    ada, bea = game.character(), game.character("Bea")
    filing, ghoul = answered(game, ada), make_ghoul(game.player, bea, "Tom", scene="A bar")
    with pytest.raises(Refusal, match="Generation"):
        attach(game, filing, "background", heading="backgrounds", name="Generation", override="So")
    with pytest.raises(Refusal, match="Ada's own ghouls"):
        attach(game, filing, "hold", ghoul=ghoul)
    assert not Effect.objects.exists()


def test_nothing_is_attached_after_the_release(game):
    filing = answered(game, game.character())
    release(game)
    with pytest.raises(Refusal, match="June has been released"):
        xp(game, filing, 1)


def test_the_panel_asks_for_a_reason_only_once_a_rule_is_broken(game):
    cap_at(game, 1)
    filing, client = answered(game, game.character()), game.client(game.storyteller)
    url = game.url("attach_effect", filing.pk, "xp")
    assert "effect-override" not in form_on(client.get(url))
    refused = fill(client, url, **{"effect-xp": "2"})
    assert "Ada has room for 1" in words(refused)
    done = client.post(url, form_on(refused) | {"effect-override": "A hard month"}, follow=True)
    assert "2 XP override" in words(done) and "A hard month" in words(done)


def test_a_rumour_is_attached_only_once_its_hearers_have_been_shown(game):
    filing, client = answered(game, game.character()), game.client(game.storyteller)
    game.character("Bea", clan="Ventrue")
    url = game.url("attach_effect", filing.pk, "rumour")
    typed = form_on(client.get(url)) | {"effect-text": "Dry", "effect-crowd": "clan:Ventrue"}
    shown = client.post(url, typed)
    assert "1 would hear it: Bea." in words(shown) and not Effect.objects.exists()
    client.post(url, form_on(shown))
    assert Effect.objects.get().aim_in_words == "Ventrue"


def test_a_rumour_can_name_someone_whom_a_long_list_leaves_out(game, monkeypatch):
    monkeypatch.setattr(ticking, "AT_ONCE", 1)
    filing, client = answered(game, game.character()), game.client(game.storyteller)
    bea, url = game.character("Bea"), game.url("attach_effect", filing.pk, "rumour")
    box = f'name="effect-named" value="{bea.pk}"'
    assert box not in client.get(url).text and box in client.get(url + "?q=bea").text
    typed = {"effect-text": "Dry", "effect-crowd": "named", "effect-named": bea.pk}
    shown = client.post(url, form_on(client.get(url)) | typed)
    assert f"{box} checked" in shown.text
    client.post(url, form_on(shown))
    assert Effect.objects.get().aim_in_words == "Bea"


def test_an_item_is_from_the_catalogue_if_its_name_is_there(game):
    catalogue.stock(game.storyteller)
    ware = Ware.objects.first()
    filing, client = answered(game, game.character()), game.client(game.storyteller)
    for name in (ware.name.upper(), "A torn ticket"):
        fill(client, game.url("attach_effect", filing.pk, "item"), **{"effect-name": name})
    assert list(filing.effects.order_by("pk").values_list("name", "ware")) == [
        (ware.name, ware.pk),
        ("A torn ticket", None),
    ]


def test_removing_what_a_colleague_has_just_removed_says_so(game):
    filing, client = answered(game, game.character()), game.client(game.storyteller)
    form, url = {"effect": xp(game, filing, 1).pk}, game.url("remove_effect", filing.pk)
    post(client, url, form, follow=True)
    assert not Effect.objects.exists()
    assert said(post(client, url, form)) == ["That effect has already been removed."]


def test_money_is_not_offered_where_there_are_no_purses(game):
    filing, client = answered(game, game.character()), game.client(game.storyteller)
    configure(game, systems=["influence"])
    assert "Money" not in words(client.get(game.url("effects", filing.pk)))
    assert client.get(game.url("attach_effect", filing.pk, "money")).status_code == 404


def test_staff_who_play_a_character_wait_for_her_answer_like_any_player(game):
    filing = answered(game, game.character(player=game.narrator), "The cellar is empty.")
    attach(game, filing, "item", name="A brass key")
    pages = game.url("effects", filing.pk), game.url("release_period", filing.period_id)
    for reader, reads in ((game.narrator, False), (game.auditor, True)):
        for url in pages:
            text = words(game.client(reader).get(url))
            assert ("cellar" in text, "brass key" in text) == (reads, reads)


def test_held_xp_meets_the_cap_of_its_own_month_from_that_months_first_day(game):
    cap_at(game, 3)
    ada = game.character()
    for day in (date(2020, 1, 31), date(2020, 2, 1)):
        award_xp(game.storyteller, [ada], Decimal(2), category="Story", earned_on=day, reason="So")
    filing = answered(game, ada)
    xp(game, filing, 3, earned_on=date(2020, 3, 5))
    with pytest.raises(NeedsOverride, match="February 2020 is 3 XP: Ada has room for 1"):
        xp(game, filing, 2, earned_on=date(2020, 2, 20))
