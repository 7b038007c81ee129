"""Each subject played through, with its figures."""

import pytest

from chronicle.house_rules.services import change_rule
from desk.imports import claims
from desk.imports.models import Claimant
from sheets.purchases.models import Purchase
from tests.desk.imports.flow import bring
from tests.desk.imports.flow import sheet as in_a_file
from tests.support.bot import Bot, fault, ok
from tests.support.game import fresh

REFUSED = (409, "refused")


@pytest.fixture
def bots(game):
    yield Bot(game.player), Bot(game.storyteller)
    assert game.differences() == []


def test_a_sheet_and_its_wounds_which_are_taken_whole_or_not_at_all(game, bots):
    her = f"/characters/{game.character(xp=3, purse=12_34).pk}"
    sheet = bots[0].read(her)
    assert (sheet["purse_cents"], sheet["xp"]["unspent"]) == (1234, "3.00")
    assert {each["name"]: each["rating"] for each in sheet["traits"]}["Charisma"] == 3
    assert bots[0].do(f"{her}/wounds", kind="lethal", change=3)["lethal"] == 3
    assert fault(bots[0].post(f"{her}/wounds", {"kind": "lethal", "change": 20})) == REFUSED
    assert bots[0].do(f"{her}/wounds", kind="lethal", change=-1)["lethal"] == 2


def test_xp_is_exact_from_award_to_purchase(game, bots):
    (player, teller), ada = bots, game.character(xp=20)
    her, award = f"/characters/{ada.pk}", {"character_ids": [ada.pk], "category": "story"}
    for amount in (0.1, "0.20"):
        teller.do("/xp/awards", **award, amount=amount, reason="Came", staff_note="Late")
    too_fine = teller.post("/xp/awards", {**award, "amount": "0.001", "reason": "Came"})
    assert list(too_fine.json()["fields"]) == ["amount"]
    ware = {"group": "social", "name": "charisma"}
    quote = player.read(f"{her}/xp/quote", **ware)
    assert (quote["to_rating"], quote["price"], quote["obstacle"]) == (4, "12.00", None)
    assert fault(player.post(f"{her}/xp/purchases", {**ware, "price": 1})) == REFUSED
    asked = player.do(f"{her}/xp/purchases", **ware, price=quote["price"])
    assert player.read(her)["xp"]["held"] == "12.00"
    assert (
        teller.do(f"/xp/purchases/{asked['id']}/answer", decision="approve")["stage"] == "approved"
    )
    statement = player.read(f"{her}/xp")["items"]
    assert [each["unspent_after"] for each in statement] == ["8.30", "20.30", "20.10", "20.00"]
    first = {"entry_id": statement[2]["entry_id"]}
    mine, theirs = (bot.read(f"{her}/journal", **first)["items"][0] for bot in bots)
    assert mine["change_xp"] == "0.10"
    assert (mine["entry"]["staff_note"], theirs["entry"]["staff_note"]) == ("", "Late")


def test_a_roll_is_previewed_and_only_staff_enter_real_dice(game, bots):
    player, teller = bots
    rolls, pool = f"/characters/{game.character().pk}/rolls", {"first": "charisma"}
    preview = player.read(f"{rolls}/preview", **pool)
    assert (preview["dice"]["total"], preview["difficulty"]["total"]) == (3, 6)
    assert preview["odds"]["botch"] == pytest.approx((5**3 - 4**3) / 1000)
    assert fault(player.post(rolls, {**pool, "faces": [9, 9, 9]})) == REFUSED
    assert (
        fault(player.post(rolls, {**pool, "difficulty": 7, "terms": preview["terms"]})) == REFUSED
    )
    assert "Charisma" in player.post(rolls, {"first": "Charm"}).json()["fields"]["first"]
    made = teller.do(rolls, **pool, faces=[9, 6, 1], terms=preview["terms"])
    assert (made["successes"], made["botch"]) == (1, False)
    assert teller.do(rolls, **pool, faces=[2, 3, 1])["botch"]


def test_a_round_fills_the_bank_a_claim_pays_and_the_night_turns_once(
    game, bots, django_capture_on_commit_callbacks
):
    (player, teller), ada = bots, game.character(traits={"Charisma": 5, "Empathy": 5}, xp=20)
    her, at = f"/characters/{ada.pk}", {"site_id": game.town()[0].pk}
    assert fault(player.post(f"{her}/holdings", {**at, "tier": "uncontested"})) == REFUSED
    terms = player.read(f"{her}/rounds/preview", **at)["terms"]
    place = Bot(game.narrator).do(f"{her}/rounds", **at, faces=[9] * 10, terms=terms)["place"]
    assert place["banked"] == 10 and "uncontested" in place["claimable"]
    assert fault(player.post(f"{her}/rounds", {**at, "terms": terms})) == REFUSED
    assert player.do(f"{her}/holdings", **at, tier="uncontested")["tier"] == "uncontested"
    preview = teller.read("/turns/preview")
    with django_capture_on_commit_callbacks(execute=True):
        order = teller.do("/turns", night=preview["night"])
    turn = teller.read(f"/turns/{order['id']}")
    assert (order["state"], turn["state"]) == ("waiting", "done")
    assert fault(teller.post("/turns", {"night": preview["night"]})) == REFUSED
    (card,) = player.read(f"/nights/{turn['night_id']}/cards")["items"]
    assert card["purse_cents"] == card["net_cents"]["total"] == fresh(ada).purse
    assert 10_00 in [part["amount"] for part in card["net_cents"]["parts"]]


def test_a_hunt_takes_what_its_preview_said(game, bots):
    (player, teller), ada = bots, game.character(predator_type="Siren")
    her, at = f"/characters/{ada.pk}", {"fief_id": game.town()[0].fief_id}
    left = player.do(f"{her}/blood", change=-6)["blood"]
    preview = player.read(f"{her}/hunts/preview", **at)
    assert preview["ground"]["name"] == "Old Town"
    assert player.read(f"{her}/hunts/preview", boosts=["dice:Potence"])["obstacle"]
    faces = [10] + [2] * (preview["dice"]["total"] - 1)
    made = teller.do(f"{her}/hunts", **at, faces=faces, terms=preview["terms"])
    assert made["blood_taken"] == preview["blood_by_successes"][0] == fresh(ada).blood - left > 0


def test_a_boon_needs_both_words_and_a_former_creditor_cannot_follow_it(game, bots):
    (player, teller), other = bots, game.member("other")
    ada, bea, debtor = game.character(), game.character("Bea", player=other), Bot(other)
    heir = game.character("Heir", player=None)
    debt = {"debtor_id": bea.pk, "creditor_id": ada.pk, "rank": "minor", "terms": "A lift"}
    assert fault(player.post("/boons", {**debt, "override_reason": "So"})) == (403, "forbidden")
    made = player.do("/boons", **debt, registered=False)
    boon = f"/boons/{made['id']}"
    assert fault(player.post(f"{boon}/moves", {"move": "confirm"})) == REFUSED
    assert debtor.do(f"{boon}/moves", move="confirm")["stage"] == "owed"
    stale = {"move": "forgive", "version": made["version"]}
    assert fault(player.post(f"{boon}/moves", stale)) == REFUSED
    parted = player.do(f"{boon}/moves", move="transfer", to_id=heir.pk)
    assert teller.do(f"{boon}/moves", move="call", words="Drive")["stage"] == "called"
    assert parted["stage"] == "passed_on" and player.read(boon) == parted


def test_named_status_is_granted_stripped_and_restored_with_its_provenance(live_game):
    teller, player = Bot(live_game.storyteller), Bot(live_game.player)
    ada, bea = live_game.character(), live_game.character("Bea", player=None)

    def rule(her, ruling, **terms):
        terms |= {"ruling": ruling, "reason": "At court", "override": True}
        return teller.do(f"/characters/{her.pk}/status/rulings", **terms)

    def marks(which):
        return {m["name"]: m for m in player.read(f"/characters/{bea.pk}/status")[which]}

    for her, names in ((ada, ("Just", "Loyal", "Famous")), (bea, ("Feared",))):
        rule(her, "acknowledge")
        for name in names:
            rule(her, "grant", name=name)
    assert "Feared" not in rule(bea, "strip", mark=marks("held")["Feared"]["mark"])["traits"]
    assert "Feared" in rule(bea, "restore", mark=marks("lost")["Feared"]["mark"])["traits"]
    story = marks("held")["Feared"]
    assert [m["what"].split()[0] for m in story["provenance"]] == [
        "Granted",
        "Stripped",
        "Restored",
    ]
    change_rule(live_game.storyteller, ("status", "confirm_first"), "stripping", reason="Agreed")
    powers = f"/characters/{ada.pk}/status/powers"
    strip = {"power": "strip", "target_id": bea.pk, "mark": story["mark"], "reason": "Rude"}
    assert list(player.post(powers, {**strip, "amount": 2}).json()["fields"]) == ["amount"]
    asked = ok(player.post(powers, {**strip, "pay_with": "Just"}))["petition"]
    assert (
        teller.do(f"/status/petitions/{asked['id']}/answer", decision="approve")["stage"] == "done"
    )
    assert "Feared" in marks("lost")
    assert "Just" not in player.read(f"/characters/{ada.pk}/status")["traits"]
    assert live_game.differences() == []


def test_an_unclaimed_character_is_told_from_a_storytellers(live_game):
    bring(live_game, in_a_file("Mara", player="Zelda"), in_a_file("The Prince", player=""))
    teller = Bot(live_game.storyteller)

    def players():
        return [(each["player"], each["unclaimed_by"]) for each in teller.every("/characters")]

    assert players() == [(None, "Zelda"), (None, None)]
    claims.claim(live_game.player.user, Claimant.objects.get())
    assert players() == [(str(live_game.player), None), (None, None)]


def test_a_purchase_takes_as_tutor_only_someone_whom_she_knows_of(live_game):
    game = live_game
    ada, lore = game.character(xp=20, clan="Brujah"), {("disciplines", "Obfuscate"): 3}
    bea = game.character("Bea", player=None, traits=lore)
    hidden = game.character("Cy", player=None, traits=lore, revealed=False)
    bot, path = Bot(game.player), f"/characters/{ada.pk}/xp/purchases"
    ware = {"group": "disciplines", "name": "Obfuscate"}
    assert fault(bot.post(path, {**ware, "tutor_id": hidden.pk})) == (404, "not_found")
    asked = bot.do(path, **ware, tutor_id=bea.pk)
    assert Purchase.objects.get(pk=asked["id"]).tutor == bea
