from collections.abc import AsyncIterator, Iterator
from itertools import chain
from tempfile import SpooledTemporaryFile

from asgiref.sync import sync_to_async
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.handlers.asgi import ASGIRequest
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from chronicle.hosting.database import snapshot
from chronicle.members.access import EVERYONE, STAFF, STORYTELLERS, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.paging import number
from desk.exports import whole
from desk.exports.files import CSV, FILES
from desk.grapevine.lists import suits
from downtime.models import Site
from sheets.characters.models import GONE
from sheets.characters.reading import character_or_404, characters_for
from sheets.models import Character

PIECE = 2**18


@page(EVERYONE)
def export(request: HttpRequest, me: Member) -> HttpResponse:
    context = {
        "cast": sorted(characters_for(me).values_list("pk", "name"), key=lambda it: it[1].lower()),
        "chosen": number(request.GET.get("whose")),
        "files": {key: FILES[key] for key in FILES if key != "gex" or suits(me.chronicle.book)},
        "has_town": me.is_staff and Site.objects.filter(chronicle=me.chronicle).exists(),
        "obstacle": whole.obstacle(me),
    }
    return render(request, "desk/exports/export.html", context)


@page(EVERYONE)
def download(request: HttpRequest, me: Member, form: str) -> HttpResponse:
    if form not in FILES:
        raise Http404
    file = FILES[form]
    characters, name = _chosen(me, request.GET.get("whose") or "all")
    try:
        with snapshot():
            made = file.write(me, characters)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(me.url("export"))
    return HttpResponse(made, content_type=file.media_type, headers=_saved_as(name + file.ending))


@page(STAFF)
def town(request: HttpRequest, me: Member) -> HttpResponse:
    # Imported here, as the other writers are, so that serving does not load openpyxl.
    from desk.spreadsheets.writing import town_csv

    headers = _saved_as(f"{me.chronicle.slug}-town.csv")
    return HttpResponse(town_csv(me), content_type=CSV, headers=headers)


@page(STORYTELLERS)
def everything(request: HttpRequest, me: Member) -> HttpResponseBase:
    if why := whole.obstacle(me):
        raise PermissionDenied(why)
    pieces = _spooled(me)
    # Taking the first piece makes the file, so a failure is an error page and not half a download.
    pieces = chain([next(pieces)], pieces)
    return StreamingHttpResponse(
        _without_blocking(pieces) if isinstance(request, ASGIRequest) else pieces,
        content_type="application/json",
        headers=_saved_as(f"{me.chronicle.slug}.json"),
    )


def _chosen(me: Member, whose: str) -> tuple[QuerySet[Character], str]:
    """The characters asked for, and how their file's name starts."""
    characters, slug = characters_for(me), me.chronicle.slug
    if whose == "all":
        return characters, slug
    if whose == "played":
        played = characters.exclude(player=None, awaits="").exclude(state__in=GONE)
        return played, f"{slug}-players"
    her = character_or_404(me, number(whose) or 0)
    return characters.filter(pk=her.pk), slugify(her.name, allow_unicode=True) or slug


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(True, name) or ""}


def _spooled(me: Member) -> Iterator[bytes]:
    """Through a file, so that a slow download does not hold the database's snapshot open."""
    with SpooledTemporaryFile(PIECE) as file:
        whole.write(me, file)
        file.seek(0)
        while piece := file.read(PIECE):
            yield piece


async def _without_blocking(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read a plain iterator to its end before sending any of it."""
    while piece := await sync_to_async(lambda: next(pieces, b""))():
        yield piece
