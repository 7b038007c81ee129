"""Naming a site or a filed action, for a type-ahead and back again."""

from django.db.models import F, Q, QuerySet, Value
from django.utils.text import Truncator

from chronicle.models import Member
from chronicle.web.forms import tidy
from downtime.filed.models import FilingStage
from downtime.filed.reading import filings_for
from downtime.models import Filing, Site

SUGGESTED = 12


def sites_like(reader: Member, text: str) -> list[str]:
    found = Site.standing(reader.chronicle_id).filter(name__icontains=text).order_by("name")
    return list(found.values_list("name", flat=True)[:SUGGESTED])


def sites_called(reader: Member, name: str) -> list[Site]:
    return list(Site.standing(reader.chronicle_id).filter(name__iexact=name))


def name_of(action: Filing) -> str:
    """An action has no name of its own, so it goes by whose it is and how it begins."""
    return tidy(f"{action.character}, {action.period}: {Truncator(tidy(action.words)).chars(60)}")


def _actions(reader: Member) -> QuerySet[Filing]:
    filed = filings_for(reader).filter(stage=FilingStage.FILED)
    return filed.select_related("character", "period").order_by("-pk")


def actions_like(reader: Member, text: str) -> list[str]:
    found = _actions(reader)
    for word in text.replace(",", " ").replace(":", " ").replace("…", " ").split():
        found = found.filter(
            Q(character__name__icontains=word)
            | Q(period__name__icontains=word)
            | Q(words__icontains=word)
        )
    return list(dict.fromkeys(name_of(action) for action in found[:SUGGESTED]))


def actions_called(reader: Member, name: str) -> list[Filing]:
    """More than one only where she filed several that begin alike."""
    hers = _actions(reader).alias(typed=Value(name)).filter(typed__startswith=F("character__name"))
    return [action for action in hers if name_of(action) == name]
