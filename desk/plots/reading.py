"""Exactly what a member may read of plots, secrets and diaries."""

from django.db.models import Q, QuerySet

from chronicle.models import Member
from desk.plots.models import DiaryEntry, Plot, PlotLink, PlotNote, Reveal, Secret
from sheets.characters.reading import characters_for
from sheets.models import Character


def plots_for(member: Member) -> QuerySet[Plot]:
    """Plots are kept from auditors, as every plot secret is."""
    plots = Plot.objects.filter(chronicle_id=member.chronicle_id)
    return plots.exclude(pk__in=member.shut_plots) if member.runs_scenes else plots.none()


def plot_notes_for(member: Member) -> QuerySet[PlotNote]:
    return PlotNote.objects.filter(plot__in=plots_for(member))


def links_for(member: Member) -> QuerySet[PlotLink]:
    links = PlotLink.objects.filter(plot__in=plots_for(member))
    return member.sift(links, "character", "filing__character")


def cast_of(member: Member, plot_id: int | None) -> QuerySet[Character]:
    linked = links_for(member).filter(plot=plot_id or 0).values("character")
    return characters_for(member).filter(pk__in=linked).order_by("name")


def plots_about(member: Member, character: Character) -> QuerySet[Plot]:
    """Those that link her or one of her actions, or have a secret that she knows."""
    linked = links_for(member).filter(Q(character=character) | Q(filing__character=character))
    known = reveals_kept_by(member).filter(character=character).values("secret__plot")
    return plots_for(member).filter(Q(pk__in=linked.values("plot")) | Q(pk__in=known))


def secrets_kept_by(member: Member) -> QuerySet[Secret]:
    """Those that she reads as staff, with their plots and who knows them."""
    secrets = Secret.objects.filter(chronicle_id=member.chronicle_id)
    return secrets.exclude(plot__in=member.shut_plots) if member.runs_scenes else secrets.none()


def secrets_for(member: Member) -> QuerySet[Secret]:
    """Those whose title and text she may read: as staff, or because her character knows them."""
    known = Reveal.objects.filter(character__player=member).values("secret")
    return Secret.objects.filter(Q(pk__in=secrets_kept_by(member)) | Q(pk__in=known))


def reveals_kept_by(member: Member) -> QuerySet[Reveal]:
    return member.sift(Reveal.objects.filter(secret__in=secrets_kept_by(member)))


def diary_for(member: Member) -> QuerySet[DiaryEntry]:
    """What she wrote, and for staff what players have shared with them."""
    readable = Q(author=member)
    if member.is_staff:
        shared = Q(shared=True, character__chronicle_id=member.chronicle_id)
        readable |= shared & ~Q(character__in=member.shut_out_of)
    return DiaryEntry.objects.filter(readable)
