"""For the pages of lower layers, whose views cannot ask about plots."""

from django import template

from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.written import planned_once
from desk.plots.models import Plot
from desk.plots.reading import links_for, plots_for
from downtime.models import Filing, Site

register = template.Library()


@register.inclusion_tag("desk/plots/linking.html")
def plots_linking(me: Member, thing: Site | Filing) -> dict[str, list[tuple[Plot, str]]]:
    plots = _linking(me, thing.pk, kind=str(thing._meta.model_name))
    return {"plots": [(plot, plot.url_for(me)) for plot in plots]}


@planned_once
def _linking(me: Member, pk: int, *, kind: str) -> Rows:
    links = links_for(me).filter(**{f"{kind}_id": pk})
    return plots_for(me).filter(pk__in=links.values("plot")).order_by("name", "pk")
