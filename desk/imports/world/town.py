"""A town: laid out whole where there is none, and otherwise added to. No card is rewritten."""

from collections.abc import Mapping
from typing import Any, TypeVar

from chronicle.figures import listed
from chronicle.models import System
from chronicle.refusal import Refusal
from desk.imports.fitting import cut
from desk.imports.run import Run, folded
from desk.imports.world.keeping import Keeper
from desk.imports.world.text import clean
from downtime.editor import consequences, rules
from downtime.editor.forms import MOST_NIGHTLY
from downtime.editor.services import place
from downtime.models import District, Fief, Site, Town
from downtime.town.borders import retrace
from downtime.town.plan import DistrictPlan, FiefPlan, SitePlan, TownPlan
from downtime.town.services import lay_out_town, site_of

Row = TypeVar("Row", District, Fief, Site)

KIND = "The town"
LONGEST = {"name": 80, "keeper": 200, "attribute": 60, "ability": 60}
LONGEST_PROSE, FARTHEST = 2000, 10_000
# Each is placed by a search of the whole map.
MOST_ADDED = 300
# Where things lie is the editor's business.
UNCOMPARED = ("name", "x", "y", "retired", "withdrawn", "holder_id", "district_id", "fief_id")


def take_in(run: Run, keeper: Keeper, plan: TownPlan) -> None:
    plan = TownPlan.model_validate(_fitted(keeper, plan.model_dump(), "the town"))
    if not {System.HOLDINGS, System.HUNTING} & set(run.chronicle.systems):
        why = "The town is taken in, but stays hidden until Holdings or Hunting is on in Settings."
        run.skipped("Showing the town", why)
    if town := Town.rows_of(run.chronicle.pk).first():
        Builder(run, town).build(plan)
        return
    town = lay_out_town(run.actor, plan)
    run.added(KIND, plan.name)
    drawn = True
    for district in plan.districts:
        run.added(KIND, f"The district {district.name}")
        drawn &= bool(district.outline) and all(each.outline for each in district.fiefs)
        for fief in district.fiefs:
            run.added(KIND, f"The fief {fief.name}")
            for site in fief.sites:
                run.added(KIND, f"The site {site.name}")
    if not drawn:
        retrace(town)


def _fitted(keeper: Keeper, value: Any, whose: str, field: str = "") -> Any:
    if isinstance(value, Mapping):
        whose = cut(clean(value.get("name", "")), 80) or whose
        return {key: _fitted(keeper, each, whose, key) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_fitted(keeper, each, whose, field) for each in value]
    if isinstance(value, str) and field != "path":
        what = f"The {field} of {whose}"
        return keeper.fit(what, clean(value), LONGEST.get(field, LONGEST_PROSE))
    if field == "nightly" and value * 100 > MOST_NIGHTLY:
        raise Refusal(
            f"{whose} pays more than ${MOST_NIGHTLY // 100:,} a night, which is the most."
        )
    if field in ("at", "label", "outline", "width", "height") and abs(value) > FARTHEST:
        raise Refusal(f"{whose} lies off the map, which is at most {FARTHEST:,} across and down.")
    if field in ("width", "height") and value < 1:
        raise Refusal(f"The map of {whose} has no {field}.")
    return value


class Builder:
    """Adds to the town that is here, as the editor would."""

    def __init__(self, run: Run, town: Town) -> None:
        self.run, self.town, self.built = run, town, False
        # A standing one is found before a retired one of the same name.
        self.here: dict[tuple[str, str], Any] = {
            (model.subject, folded(row.name)): row
            for model in (District, Fief, Site)
            for row in model.rows_of(run.chronicle.pk).order_by("-retired")
        }

    def build(self, plan: TownPlan) -> None:
        fiefs = [fief for district in plan.districts for fief in district.fiefs]
        named = {("district", folded(each.name)) for each in plan.districts}
        named |= {("fief", folded(each.name)) for each in fiefs}
        named |= {("site", folded(each.name)) for fief in fiefs for each in fief.sites}
        if (new := len(named - self.here.keys())) > MOST_ADDED:
            raise Refusal(
                f"This would add {new:,} places to {self.town}, and one import adds at most "
                f"{MOST_ADDED}. Split the file."
            )
        for district in plan.districts:
            self._district(district)
        if self.built:
            retrace(self.town)

    def _district(self, plan: DistrictPlan) -> None:
        district = self._take(District(name=plan.name, blurb=plan.blurb), None)
        for fief in plan.fiefs:
            self._fief(fief, district)

    def _fief(self, plan: FiefPlan, district: District | None) -> None:
        card = plan.model_dump(exclude={"sites", "nightly", "outline"})
        row = Fief(district_id=district.pk if district else 0, nightly=plan.nightly * 100, **card)
        fief = self._take(row, district)
        for site in plan.sites:
            self._site(site, fief)

    def _site(self, plan: SitePlan, fief: Fief | None) -> None:
        self._take(site_of(fief or Fief(), plan), fief)

    def _take(self, row: Row, parent: District | Fief | None) -> Row | None:
        """Returns the row that stands under that name, if any does."""
        run, key = self.run, (row.subject, folded(row.name))
        what = f"The {row.subject} {row.name}"
        found: Row | None = self.here.get(key)
        if found and found.retired:
            run.skipped(what, "It is retired here. Restore it in the town editor.")
            return None
        if found and (differing := _differences(found, row, parent)):
            why = f"It differs here in: {listed(differing, 20)}. Change it in the town editor."
            run.skipped(what, why)
        elif found:
            run.unchanged(KIND, what)
        elif why := self._obstacle(row, parent):
            run.skipped(what, why)
        else:
            place(self.town, row, parent)
            found = self.here[key] = run.entry.create(row)
            self.built = True
            run.added(KIND, what)
        return found

    def _obstacle(self, row: Row, parent: District | Fief | None) -> str:
        chronicle = self.run.chronicle
        if not isinstance(row, District) and not parent:
            return "The ground that it lies in is not part of the town."
        if isinstance(row, Site) and parent:
            if departure := rules.security_departure(chronicle.book, row.renown, row.security):
                return f"{departure} Lower it, or add it in the town editor with a reason."
            if consequences.of_moves(chronicle, {0: parent.pk}):
                return f"It would cost its holder the fief of {parent}. Add it in the town editor."
        return ""


def _differences(here: Row, given: Row, parent: District | Fief | None) -> list[str]:
    labels = [
        tracked.label
        for field, tracked in here.tracked.items()
        if field not in UNCOMPARED and _plain(getattr(here, field)) != _plain(getattr(given, field))
    ]
    if parent and getattr(here, f"{parent.subject}_id") != parent.pk:
        labels.append(parent.subject.capitalize())
    return labels


def _plain(value: Any) -> Any:
    return clean(value) if isinstance(value, str) else value
