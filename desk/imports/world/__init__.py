"""Taking in all that a cargo holds besides sheets and players, which must come first."""

from desk.imports.cargo import Cargo
from desk.imports.run import Run
from desk.imports.world import actions, bonds, boons, games, items, plots, rumours, town
from desk.imports.world.keeping import Keeper
from desk.imports.world.text import storable

__all__ = ["take_in"]


def take_in(run: Run, cargo: Cargo) -> None:
    """Within the run's open entry. Nobody is told of any of it."""
    keeper = Keeper(run)
    boons.take_in(run, keeper, storable(cargo.debts))
    bonds.take_in(run, keeper, storable(cargo.ties))
    items.take_in(run, keeper, storable(cargo.things), storable(cargo.carried))
    games.take_in(run, keeper, storable(cargo.evenings))
    plots.take_in(run, keeper, storable(cargo.threads))
    rumours.take_in(run, keeper, storable(cargo.hearsay))
    actions.take_in(run, keeper, storable(cargo.doings))
    if cargo.town:
        town.take_in(run, keeper, cargo.town)
