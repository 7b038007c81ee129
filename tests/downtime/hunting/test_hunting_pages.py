from downtime.models import Hunt
from tests.downtime.hunting.steps import BOTCHED, go, house_rule, hunter
from tests.support.filling import fill, words
from tests.support.game import Game, fresh

ALLEYCAT = {"Strength": 3, "Brawl": 2, "Potence": 2, "Obfuscate": 1}


def screen(game, member=None, **query):
    return game.client(member or game.player).get(game.url("hunt"), query)


def test_every_choice_shows_its_own_dice_and_difficulty(game):
    game.town()
    hunter(game, kind="Alleycat", traits=ALLEYCAT)

    preview = screen(game).context["preview"]

    def rolls(options):
        return [(each.label, each.plan.count, each.plan.target) for each in options]

    assert rolls(preview.places) == [("Old Town", 6, 6), ("The wilderness", 6, 7)]
    assert rolls(preview.ways) == [("By taking", 6, 6), ("By charm", 5, 6), ("On four legs", 5, 6)]
    assert rolls(preview.spending) == [
        ("No blood", 6, 6),
        ("Potence: +2 dice", 8, 6),
        ("Potence: −2 difficulty", 6, 4),
    ]
    assert sum(haul.chance for haul in preview.hauls) == preview.plan.odds.success


def test_the_hunt_that_is_kept_is_the_one_that_was_previewed(game):
    hunter(game, kind="Alleycat", traits=ALLEYCAT)
    client, url = game.client(game.player), f"{game.url('hunt')}?boosts=ease:Potence"
    plan = client.get(url).context["plan"]

    after = fill(client, url)

    made = Hunt.objects.get()
    assert (made.dice_parts, made.difficulty_parts) == (plan.dice, plan.difficulty)
    assert after.context["rolled"] == made
    assert "Potence, for 1 blood −2" in words(client.get(game.url("past_hunt", made.pk)))


def test_where_two_are_allowed_a_second_discipline_joins_the_first(game):
    house_rule(game, "costly_most", 2)
    hunter(game, kind="Alleycat", traits={**ALLEYCAT, "Celerity": 1})
    spending = screen(game, boosts="dice:Potence").context["preview"].spending
    assert (spending[1].label, spending[1].plan.count) == ("Celerity: +1 die", 9)


def test_crowding_names_nobody(game):
    hunter(game)
    go(game, hunter(game, "Beatrix", player=game.member("other")))
    page = words(screen(game))
    assert "1 other hunted here this week +1" in page and "Beatrix" not in page


def test_nonsense_in_the_address_falls_back_to_her_plain_hunt(game):
    hunter(game)
    odd = {"ground": "9" * 40, "way": "X", "boosts": "dice:Potence|:", "type": "Siren"}
    assert "Hunt with 5 dice at difficulty 7" in words(screen(game, **odd))


def test_it_works_with_no_holdings_no_town_and_feeding_by_the_game(db):
    game = Game(systems=["hunting"], feeding="per_game")
    ada = hunter(game)
    assert "all its ground is wilderness" in words(screen(game))

    fill(game.client(game.narrator), f"{game.url('hunt')}?as={ada.pk}", faces="9 2 2 2 2")

    assert fresh(ada).blood == 10


def test_the_sheet_links_to_the_hunt_only_while_hunting_is_on(game):
    ada, quiet = hunter(game), Game("quiet", systems=[])
    bea = hunter(quiet)
    assert f"hunt/?as={ada.pk}" in game.client(game.player).get(game.url("sheet", ada.pk)).text
    assert "hunt/" not in quiet.client(quiet.player).get(quiet.url("sheet", bea.pk)).text


def test_staff_search_and_filter_the_hunts(game):
    go(game, hunter(game))
    go(game, hunter(game, "Bea"), BOTCHED)

    def listed(**query):
        page = game.client(game.auditor).get(game.url("hunts"), query).context["page"]
        return [each.character.name for each in page]

    assert (listed(), listed(show="open"), listed(q="ad")) == (["Bea", "Ada"], ["Bea"], ["Ada"])


def test_someone_with_no_vampire_is_told_why_there_is_no_hunt(game):
    assert "You can hunt once you have one" in words(screen(game))
    game.character("Walt", kind="ghoul")
    assert "Only a vampire hunts" in words(screen(game))
