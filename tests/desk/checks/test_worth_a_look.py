"""Each kind of thing worth a look, beside an innocent twin that is not listed."""

from datetime import date, timedelta
from decimal import Decimal
from random import Random

from chronicle.journal.writing import open_entry
from chronicle.models import Member
from desk.checks import awards, looking, rules, views
from desk.checks.hindsight import Hindsight
from salon.status.services import grant
from sheets.experience.claims import approve_claim, claim_xp
from sheets.models import Trait
from sheets.purchases.services import approve, ask
from sheets.purse.services import spend
from tests.desk.checks.steps import DAY, at_court, award, edit, listed, look, rule, undo
from tests.sheets.history.steps import on
from tests.support.filling import words

POTENCE, AUSPEX = ("disciplines", "Potence"), ("disciplines", "Auspex")
POLITICS = ("influence", "Politics")
CAP = ("advancement", "monthly_cap")


def test_an_honest_chronicle_has_nothing_worth_a_look(game):
    ada = game.character(xp=20)
    award(game, 3, ada)
    bought = ask(game.player, ada, ("willpower", "Willpower"))
    approve(game.storyteller, bought, price=bought.price)
    assert "Nothing stands out" in words(look(game))


def test_an_override_is_listed_with_the_rule_and_a_needless_tick_is_not(game):
    ada = game.character(player=None)
    edit(game, ada, {POTENCE: 5}, override=True)
    past = edit(game, ada, {POTENCE: 6}, override=True)
    assert listed(game) == {past: [f"Staff set a rule aside. {past.detail['departures'][0]}"]}
    assert game.url("entry", past.pk) in look(game).text


def test_an_award_to_the_storytellers_own_character_is_listed_by_who_played_her_then(game):
    own, ada = game.character("Vesna", player=game.storyteller), game.character()
    award(game, 2, ada)
    mine = award(game, 3, own, ada, reason="The hunt")
    edit(game, own, {}, player_id=game.player.pk)
    award(game, 4, own, reason="The letter")
    why = "The storyteller who did this was playing Vesna."
    assert listed(game, "own")[mine] == [why]
    assert [entry for entry in listed(game, "own") if entry.action == "xp.award"] == [mine]


def test_a_reversal_is_listed_and_links_to_what_it_undid(game):
    ada = game.character()
    award(game, 1, ada, reason="Fair")
    slip = award(game, 15, ada)
    assert listed(game) == {}
    reversal = undo(game, slip)
    assert listed(game) == {reversal: ["It undoes an earlier entry."]}
    assert game.url("entry", slip.pk) in look(game).text


def test_the_second_of_two_like_awards_is_a_duplicate_until_one_is_reversed(game):
    ada, bea = game.character(), game.character("Bea")
    first = award(game, 3, ada, reason="Game 1")
    award(game, 3, bea)
    award(game, 3, ada, earned_on=date(2020, 1, 5))
    award(game, 3, ada, category="Roleplay")
    award(game, 1, ada, reason="A letter")
    second = award(game, 3, ada, reason="The first game")
    assert listed(game) == {second: ["Ada already had 3 XP for Story, earned 4 January 2020."]}
    assert f"See entry {first.pk}" in words(look(game))
    undo(game, first)
    assert listed(game, "duplicate") == {}


def test_a_claim_that_repeats_an_awards_reason_is_a_duplicate_at_any_amount(game):
    ada = game.character()
    award(game, 3, ada)
    terms = {"category": "Story", "earned_on": DAY, "note": "the  VIGIL"}
    approve_claim(game.storyteller, claim_xp(game.player, ada, amount=Decimal(2), **terms))
    why = "Ada already had 3 XP for Story, earned 4 January 2020, for the same reason."
    assert listed(game) == {game.last_entry(): [why]}


def test_an_award_over_the_cap_names_only_whom_it_took_past_the_cap_of_its_day(game):
    ada, bea = game.character(), game.character("Bea")
    award(game, 20, bea, earned_on=date(2019, 12, 31))
    rule(game, *CAP, value="10")
    undo(game, award(game, 1, ada, reason="A slip"))
    award(game, 8, ada)
    over = award(game, 4, ada, bea, reason="The hunt", past_cap="override")
    award(game, 9, bea, reason="Trimmed", past_cap="trim")
    rule(game, *CAP, value="50")
    why = "It took Ada to 12 XP for January 2020, when the cap was 10."
    assert listed(game, "cap") == {over: [why]}
    assert listed(game, "cap", character="Bea") == {}
    undo(game, over)
    assert listed(game, "cap") == {}


def test_a_price_off_the_rulebook_shows_the_books_working(game):
    ada = game.character(xp=100, clan="Brujah")
    edit(game, ada, {POTENCE: 2}, paid=15)
    cheap = edit(game, ada, {AUSPEX: 2}, paid=15)
    why = "Ada paid 15 XP where the rulebook then asked 17 XP: 10 for Auspex 1 and 7 for Auspex 2."
    assert listed(game) == {cheap: [why]}
    undo(game, cheap)
    assert listed(game, "price") == {}


def test_a_price_is_judged_by_the_house_rules_and_the_clan_of_its_day(game):
    ada = game.character(xp=100, clan="Brujah", traits={POTENCE: 1})
    edit(game, ada, {POTENCE: 2}, paid=5)
    rule(game, "advancement", "clan_discipline", "times", value=4)
    edit(game, ada, {POTENCE: 3}, paid=8)
    dear = edit(game, ada, {POTENCE: 4}, paid=15)
    rule(game, "advancement", "clan_discipline", "times", value=5)
    edit(game, ada, {}, clan="Ventrue")
    why = "Ada paid 15 XP where the rulebook then asked 12 XP for Potence 4."
    assert listed(game, "price") == {dear: [why]}


def test_free_dots_are_listed_for_a_players_character_but_not_the_storytellers_cast(game):
    ada, elder = game.character(), game.character("Elder", player=None)
    edit(game, elder, {POTENCE: 1})
    edit(game, ada, {("willpower", "Willpower"): 4, ("flaws", "Odd"): 2}, concept="Nurse")
    gift = edit(game, ada, {POTENCE: 1})
    why = "Ada paid nothing where the rulebook then asked 10 XP for Potence 1."
    assert listed(game) == {gift: [why]}


def test_a_charge_for_what_has_no_price_is_listed(game):
    charge = edit(game, game.character(xp=5), {}, paid=2, concept="Nurse")
    assert listed(game) == {charge: ["Ada paid 2 XP for a change that the rulebook did not price."]}


def test_merits_flaws_and_specialties_at_their_right_prices_are_not_listed(game):
    ada = game.character(xp=20, traits={("flaws", "Odd"): 2, "Brawl": 4})
    edit(game, ada, {("merits", "Lucky Find"): 3, ("flaws", "Odd"): 0}, paid=10)
    edit(game, ada, {("specialties", "Brawl: Holds"): 1})
    edit(game, ada, {("specialties", "Brawl: Kicks"): 1}, paid=2)
    assert listed(game) == {}


def test_an_overfilled_seat_leads_to_whoever_sat_down_last_until_it_clears(game):
    prince = game.character("Prince", player=None, traits={POLITICS: 5})
    rival = game.character("Rival", player=None, traits={POLITICS: 4})
    game.character("Second", player=None, traits={POLITICS: 4})
    assert listed(game) == {}
    crowding = edit(game, rival, {POLITICS: 5}, override=True)
    why = "Politics 5 has 1 seat and 2 holders. Rival came to it last, after Prince."
    assert listed(game, "seat") == {crowding: [why]}
    edit(game, prince, {POLITICS: 4})
    assert listed(game, "seat") == {}


def test_a_level_overfilled_by_a_later_house_rule_blames_no_holder(game):
    rule(game, "seats", "limited", value=False)
    game.character("Prince", player=None, traits={POLITICS: 5})
    rising = edit(game, game.character("Rival", player=None), {POLITICS: 5})
    rule(game, "seats", "limited", value=True)
    why = "The house rules had room for Prince and Rival when they came to it."
    assert listed(game, "seat") == {rising: [f"Politics 5 has 1 seat and 2 holders. {why}"]}


def test_the_auditors_home_fetches_the_newest_findings_after_it_is_drawn(game, monkeypatch):
    ada, client = game.character(), game.client(game.auditor)
    made = [undo(game, award(game, 1, ada)) for _ in range(5)]
    newest = client.get(game.url("look_newest"))
    assert [item.story.entry for item in newest.context["items"]] == made[:0:-1]
    assert "5 new" in newest.text
    monkeypatch.delattr(looking, "worth_a_look")
    assert f'hx-get="{game.url("look_newest")}"' in client.get(game.url("home")).text


def test_an_entry_is_listed_once_and_counted_under_each_of_its_kinds(game):
    ada = game.character()
    rule(game, *CAP, value="5")
    award(game, 4, ada)
    twice = award(game, 4, ada, past_cap="override")
    page = look(game)
    assert [item.story.entry for item in page.context["items"]] == [twice]
    counts = {key: count for key, _, count, _ in page.context["tallies"] if count}
    assert counts == {"": 1, "override": 1, "duplicate": 1, "cap": 1}


def test_what_touches_neither_xp_nor_status_is_listed_only_when_asked_for(game):
    spend(game.storyteller, game.character(), 5_00, reason="A debt")
    debt = game.last_entry()
    assert (listed(game), list(listed(game, about="all"))) == ({}, [debt])


def test_the_list_filters_by_character_actor_and_date(game):
    ada, bea = game.character(), game.character("Bea")
    with on(5):
        hers = undo(game, award(game, 1, ada))
    with on(9):
        later = undo(game, award(game, 1, bea))
    assert list(listed(game, character="Ada")) == list(listed(game, until="2020-01-05")) == [hers]
    assert list(listed(game, since="2020-01-06", actor="Storyteller")) == [later]
    assert listed(game, actor="Narrator") == listed(game, about="status") == {}
    assert "No one character is called" in words(look(game, character="Zed"))


def test_a_date_filter_keeps_the_finding_whose_first_award_falls_outside_it(game):
    ada = game.character()
    with on(5):
        award(game, 1, ada, earned_on=date(2020, 1, 5))
    with on(9):
        again = award(game, 1, ada, earned_on=date(2020, 1, 5))
    assert list(listed(game, since="2020-01-06")) == [again]
    assert listed(game, until="2020-01-06") == listed(game, actor="Narrator") == {}


def test_the_list_pages_newest_first_and_counts_every_page(game, monkeypatch):
    monkeypatch.setattr(views, "ON_A_PAGE", 2)
    ada = game.character()
    made = [undo(game, award(game, 1, ada)) for _ in range(3)]
    assert [*listed(game), *listed(game, page=2)] == made[::-1]
    assert "Reversals 3" in words(look(game, page=2))


def test_the_same_grant_of_status_twice_in_a_night_is_a_duplicate(live_game):
    game, teller = live_game, live_game.storyteller
    prince, ada = game.character("Prince", player=None), game.character(acknowledged=True)
    at_court(teller, grant, ada, by=prince, name="Feared")
    at_court(teller, grant, ada, by=prince, name="Just")
    at_court(teller, grant, ada, by=prince, name="Feared", why="For the duel")
    again = at_court(teller, grant, ada, by=prince, name="Feared", why="for her service.")
    why = "Prince had already granted Feared to Ada that night, for the same reason."
    assert listed(game) == listed(game, about="status") == {again: [why]}
    undo(game, again)
    assert listed(game, "duplicate") == {}


def test_a_seat_is_overfilled_by_one_who_has_earned_it_from_a_level_with_no_limit(game):
    game.character("Prince", player=None, traits={POLITICS: 5})
    game.character("Nobody", player=None, traits={POLITICS: 1})
    rival = game.character("Rival", player=None, traits={POLITICS: 1})
    with open_entry(game.storyteller, "xp.earn", "Earned") as entry:
        entry.set(entry.load(Trait.objects.get(character=rival, name="Politics")), "earned", 4)
    why = "Politics 5 has 1 seat and 2 holders. Rival came to it last, after Prince."
    assert listed(game, "seat") == {game.last_entry(): [why]}


def test_the_index_of_occasions_takes_xp_with_a_remark_too_long_for_any_index(game):
    ada, remark = game.character(), Random(1).randbytes(4000).hex()
    with open_entry(game.storyteller, "import", "Imported") as entry:
        entry.add(entry.load(ada), "xp_earned", Decimal(1), detail={"remark": remark})
    assert game.last_entry().lines.get().detail == {"remark": remark}


def test_duplicates_are_those_that_comparing_every_award_finds(game, live_game):
    rng, cast, made = Random(2), [game.character(name, xp=9) for name in ("Ada", "Bea", "Cy")], []
    elsewhere = live_game.character()
    for _ in range(24):
        terms = {
            "category": rng.choice(["Story", "Story 2", "story"]),
            "earned_on": DAY + timedelta(days=rng.randrange(3)),
            "reason": rng.choice(["The vigil", "the vigil.", "A letter"]),
        }
        amount, some = rng.randint(1, 2), rng.sample(cast, rng.randint(1, 3))
        entry = award(game, amount, *some, *some, **terms)
        mended = undo(game, entry).pk if rng.random() < 0.15 else None
        made += [rules.Award(entry.pk, her.pk, amount, **terms, reversed_by=mended) for her in some]
    award(live_game, 1, elsewhere), award(live_game, 1, elsewhere)
    expected = {(a.entry_id, a.character_id, b.entry_id) for a, b in rules.duplicates(made)}

    def found(only=None):
        findings = awards.duplicate_awards(Hindsight(game.chronicle, only))
        return sorted((each.entry_id, each.character_id, each.beside) for each in findings)

    assert len(expected) > 5 and found() == sorted(expected)
    assert sorted(each for her in cast for each in found(her.pk)) == sorted(expected)


def test_an_entry_is_counted_for_all_whom_it_touched_unless_it_is_listed_only_for_some(game):
    ada, bea, cy = (game.character(name) for name in ("Ada", "Bea", "Cy"))
    undo(game, award(game, 1, ada, bea, category="Roleplay"))
    award(game, 3, ada)
    award(game, 3, ada, cy)
    page = game.client(game.auditor).get(game.url("checked")).context["page"]
    assert [(each.character, each.to_look_at) for each in page] == [(ada, 2), (bea, 1), (cy, 0)]


def test_her_page_tells_a_few_lines_of_a_finding_and_all_of_them_among_what_is_new(game):
    ada = game.character()
    dots = {("disciplines", name): 1 for name in ("Potence", "Auspex", "Celerity", "Presence")}
    gift = edit(game, ada, {**dots, ("disciplines", "Fortitude"): 1})
    page = game.client(game.auditor).get(game.url("check", ada.pk)).context
    (item,), whole = page["items"], page["stories"][0]
    assert item.story.entry == whole.entry == gift
    assert (item.story.lines, item.more_lines) == (whole.lines[:4], len(whole.lines) - 4)
    assert len(whole.lines) == gift.lines.count() > 4


def test_an_entry_that_names_nobody_shows_its_first_few_lines_however_it_is_filtered(game):
    cast = [game.character(name) for name in ("Ada", "Bea", "Cy")]
    first = list(undo(game, award(game, 1, *cast)).lines.order_by("pk")[:4])
    for filters in ({}, {"actor": "Storyteller"}):
        (item,) = look(game, **filters).context["items"]
        assert [told.line.id for told in item.story.lines] == [line.pk for line in first]
        assert item.more_lines == 2
    assert listed(game, since="8000-01-01") == {}


def test_a_name_on_the_list_of_those_checked_stays_text(game):
    game.character('<i>"Ada"')
    page = game.client(game.auditor).get(game.url("checked")).text
    assert page.count("&lt;i&gt;&quot;Ada&quot;") == 2 and '<i>"Ada' not in page


def test_staff_who_are_shut_out_of_a_character_find_only_the_others_repeats(game):
    ada, bea = game.character(), game.character("Bea")
    award(game, 3, ada, bea)
    twice = award(game, 3, ada, bea)
    undo(game, award(game, 1, bea, category="Roleplay"))
    Member.objects.filter(pk=game.auditor.pk).update(shut_characters=[bea.pk])
    assert listed(game) == {twice: ["Ada already had 3 XP for Story, earned 4 January 2020."]}
    for page in (game.url("look"), game.url("checked"), game.url("check", ada.pk)):
        shown = words(game.client(game.auditor).get(page))
        assert "Ada" in shown and "Bea" not in shown
