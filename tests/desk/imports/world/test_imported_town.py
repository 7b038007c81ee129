import pytest

from chronicle.journal.reversal import reverse
from chronicle.journal.writing import Machine
from chronicle.refusal import Refusal
from desk.plots.services import begin, link
from downtime.models import Fief, Site, Town
from downtime.town.plan import TownPlan, penance
from tests.support.cargoes import Dock, outcomes, skipped
from tests.support.game import Game, site_plan


def plan(*sites, fief="Old Town"):
    ground = {"name": fief, "outline": [], "hunting_difficulty": 6, "sites": sites}
    ground |= {"nightly": 60, "benefit": "First word of strangers."}
    district = {"name": "Centre", "blurb": "", "outline": [], "label": [200, 30]}
    town = {"name": "Gulch", "blurb": "", "width": 400, "height": 400, "scenery": []}
    return TownPlan.model_validate({**town, "districts": [{**district, "fiefs": [ground]}]})


def test_a_town_is_laid_out_once_and_can_be_undone_and_laid_out_again(game):
    dock = Dock(game)
    assert outcomes(dock.take(town=penance())) == {"added"}
    assert outcomes(dock.take(town=penance())) == {"unchanged"}
    dock.undo()
    dock.undo()
    assert not (Town.objects.exists() or Site.objects.exists())
    assert "Penance" not in dock.page(game.player, "rounds")
    dock.page(game.storyteller, "audit")
    assert outcomes(dock.take(town=plan(site_plan("Diner")))) == {"added"}
    assert "Diner" in dock.page(game.player, "rounds")


def test_undoing_an_addition_leaves_the_town_as_it_was(game):
    game.town()
    dock, before = Dock(game), Fief.objects.get().outline
    dock.take(town=plan(site_plan("Morgue"), fief="Docks"))
    plot = begin(game.storyteller, "The Bell")
    link(plot, [Site.objects.get(name="Morgue")])
    with pytest.raises(Refusal, match="Morgue has since been named in a plot link"):
        reverse(game.storyteller, game.last_entry(), reason="Wrong", withdrawing=True)
    plot.delete()
    dock.undo()
    assert (Fief.objects.get().outline, Site.objects.count()) == (before, 4)
    assert "Morgue" not in dock.page(game.storyteller, "town_editor")


def test_a_town_without_borders_has_them_traced_and_long_names_are_cut(game):
    dock = Dock(game)
    assert "cut to 80" in skipped(dock.take(town=plan(site_plan("Diner " * 30))))
    assert Fief.objects.get().outline
    assert "Diner" in dock.page(game.player, "site", Site.objects.get().pk)


def test_a_town_that_is_here_gains_new_ground_and_keeps_its_cards(game):
    game.town()
    newer = plan(site_plan("diner", nightly=99), site_plan("Morgue"), fief="Docks")
    run = Dock(game).take(Machine(game.chronicle.pk), town=newer)
    assert "differs here in: Nightly figure and Fief" in skipped(run)
    assert Site.objects.get(name="Diner").nightly == 1000
    assert Site.objects.get(name="Morgue").fief.name == "Docks"
    assert Fief.objects.get(name="Docks").outline


def test_a_figure_that_no_card_can_hold_is_refused_by_name(game):
    with pytest.raises(Refusal, match="Mint pays more than"):
        Dock(game).take(town=plan(site_plan("Mint", nightly=10**12)))


def test_too_great_an_addition_is_refused(game):
    game.town()
    with pytest.raises(Refusal, match="add 301 places"):
        Dock(game).take(town=plan(*(site_plan(f"Door {n}") for n in range(301))))


def test_the_report_says_when_no_system_shows_the_town(db):
    run = Dock(Game(systems=[])).take(town=plan(site_plan("Diner")))
    assert "stays hidden" in skipped(run) and Site.objects.exists()
