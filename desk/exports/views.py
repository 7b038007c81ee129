from collections.abc import Iterator
from itertools import chain
from tempfile import SpooledTemporaryFile

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.utils.text import slugify

from chronicle.hosting.database import snapshot
from chronicle.members.access import EVERYONE, STAFF, STORYTELLERS, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.forms import tidy
from chronicle.web.paging import number
from desk.downloads import CSV, attachment, streamed
from desk.exports import whole
from desk.exports.files import FILES
from desk.grapevine.lists import suits
from downtime.models import Site
from sheets.characters.models import GONE
from sheets.characters.reading import character_or_404, characters_for, named
from sheets.models import Character

PIECE = 2**18


@page(EVERYONE)
def export(request: HttpRequest, me: Member) -> HttpResponse:
    offered = {"gex": suits(me.chronicle.book), "xp": me.chronicle.book.karma.uses_xp}
    chosen, cast = number(request.GET.get("whose")), characters_for(me)
    # Staff name any other character in a type-ahead.
    listed = cast.filter(pk=chosen or 0) if me.is_staff else cast
    context = {
        "anyone": cast.exists(),
        "cast": sorted(listed.values_list("pk", "name"), key=lambda it: it[1].lower()),
        "chosen": chosen,
        "files": {key: FILES[key] for key in FILES if offered.get(key, True)},
        "has_town": me.is_staff and Site.objects.filter(chronicle=me.chronicle).exists(),
        "obstacle": whole.obstacle(me),
    }
    return render(request, "desk/exports/export.html", context)


@page(EVERYONE)
def download(request: HttpRequest, me: Member, form: str) -> HttpResponse:
    if form not in FILES:
        raise Http404
    file = FILES[form]
    try:
        characters, name = _chosen(me, request.GET)
        with snapshot():
            made = file.write(me, characters)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(me.url("export"))
    return attachment(name + file.ending, file.media_type, made)


@page(STAFF)
def town(request: HttpRequest, me: Member) -> HttpResponse:
    # Imported here, as the other writers are, so that serving does not load openpyxl.
    from desk.spreadsheets.writing import town_csv

    return attachment(f"{me.chronicle.slug}-town.csv", CSV, town_csv(me))


@page(STORYTELLERS)
def everything(request: HttpRequest, me: Member) -> HttpResponseBase:
    if why := whole.obstacle(me):
        raise PermissionDenied(why)
    pieces = _spooled(me)
    # Taking the first piece makes the file, so a failure is an error page and not half a download.
    pieces = chain([next(pieces)], pieces)
    return streamed(request, f"{me.chronicle.slug}.json", "application/json", pieces)


def _chosen(me: Member, asked: QueryDict) -> tuple[QuerySet[Character], str]:
    """The characters asked for, and how their file's name starts."""
    characters, slug = characters_for(me), me.chronicle.slug
    whose = asked.get("whose") or "all"
    if who := tidy(asked.get("who", "").replace("\0", "")):
        if not (found := named(me, who)):
            raise Refusal(f"No one character is called “{who[:80]}”. Pick from the list.")
        whose = str(found.pk)
    if whose == "all":
        return characters, slug
    if whose == "played":
        played = characters.exclude(player=None, awaits="").exclude(state__in=GONE)
        return played, f"{slug}-players"
    her = character_or_404(me, number(whose) or 0)
    return characters.filter(pk=her.pk), slugify(her.name, allow_unicode=True) or slug


def _spooled(me: Member) -> Iterator[bytes]:
    """Through a file, so that a slow download does not hold the database's snapshot open."""
    with SpooledTemporaryFile(PIECE) as file:
        whole.write(me, file)
        file.seek(0)
        while piece := file.read(PIECE):
            yield piece
