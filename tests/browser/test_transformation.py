from sheets.characters.reading import traits_of
from sheets.models import Creature
from tests.support.game import Game, fresh
from tests.support.karma import with_lore


def tick(visitor, *names):
    for name in names:
        visitor.main.get_by_role("checkbox", name=name).check()


def test_a_luminary_changes_in_steps_chooses_on_her_phone_and_takes_a_reward(visit):
    game = with_lore(Game("dusk", "karmic", systems=["karma"]))
    ada = game.character(kind=Creature.MORTAL)
    teller = visit(laptop=True).sign_in(game.storyteller)
    teller.open(game.url("transformations"))
    teller.follow("Transform Ada")
    teller.follow("Drowned")
    teller.sees("Potency 1", "reserve of 13", "2 Basic Disciplines and 1 Advanced Discipline")
    teller.fill({"Master Passion": "Hunger", "Reason": "She went under the ice"})
    teller.main.get_by_role("radio", name="In steps").check()
    teller.press("Transform her")
    tick(teller, "Night Eyes")
    teller.fill({"How it happens": "The cellar is no longer dark."})
    teller.press("Reveal what is ticked")
    teller.fill({"How it happens": "You have not drawn breath since March."})
    teller.press("Reveal all that is left")

    player = visit(theme="light").sign_in(game.player)
    player.follow("Ada has Disciplines to choose")
    tick(player, "Ember Touch", "Second Face")
    player.press("Put them on her sheet")
    player.sees("Choose 2 Basic Disciplines, not 1")
    tick(player, "Sure Footing")
    player.press("Put them on her sheet")
    player.sees("Complete", "The cellar is no longer dark.", "Sure Footing")

    teller.follow("Transformations")
    teller.follow("Give a story reward")
    tick(teller, "Ada")
    teller.press("Set their shares")
    teller.fill({"Its name": "The Harbourmaster", "What happened": "She drank the tide from him."})
    teller.field("Potency").select_option("+1: Potency 2, reserve up to 16")
    tick(teller, "Drown the Hour", "loose cannon")
    teller.press("Give the reward")
    player.follow("Transformations")
    player.sees("The Harbourmaster", "+1 Potency", "Drown the Hour")
    assert (fresh(ada).clan, traits_of(ada)["potency", "Potency"]) == ("Drowned", 2)
    assert not game.differences()
