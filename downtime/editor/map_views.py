"""The editor's map, founding a town, and the town's own card."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseGone, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.utils.cache import get_conditional_response

from chronicle.figures import counted
from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import number
from downtime.editor import mapping
from downtime.editor.access import editor_page, has_a_map
from downtime.editor.board import draw_board, handles
from downtime.editor.editing import Stale
from downtime.editor.map_forms import MovesForm, TownForm, written
from downtime.editor.reading import layout_of
from downtime.models import Picture, Town
from downtime.town.borders import has_own_scenery, strays
from downtime.town.plan import penance
from downtime.town.services import lay_out_town


@editor_page()
def board(request: HttpRequest, me: Member) -> HttpResponse:
    town = Town.rows_of(me.chronicle_id).first()
    if not town:
        return redirect(me.url("found_town"))
    chosen = number(request.GET.get("district"))
    here = me.url("town_editor") + (f"?district={chosen}" if chosen else "")
    form = MovesForm(request.POST.copy() if request.method == "POST" else None)

    def save() -> Done:
        moves = form.cleaned_data["moves"]
        try:
            mapping.move_pins(me, moves)
        except Stale as stale:
            informed = (each._replace(start=stale.now.get(each.key, each.start)) for each in moves)
            form.data["moves"] = written(informed)  # type: ignore[index]
            raise
        return Done(here, f"Saved {counted(len(moves), 'position')}.")

    if response := submit(request, me, form, save):
        return response
    layout = layout_of(me.chronicle_id)
    zoom = next((each for each in layout.districts if each.pk == chosen), None)
    movable = handles(layout, zoom)
    context = {
        "town": town,
        "form": form,
        "here": here,
        "layout": layout,
        "zoom": zoom,
        "map": draw_board(town, layout, zoom),
        "handles": movable,
        "chosen": request.GET.get("pin"),
        "tree": layout.tree,
        "opened": layout.opened(request.GET.get("pin") or request.GET.get("open"), zoom),
        "strays": [] if town.traced else strays(layout.fiefs, layout.sites),
    }
    return render(request, "downtime/editor/board.html", context)


@editor_page()
def found(request: HttpRequest, me: Member) -> HttpResponse:
    if request.method != "POST" and Town.rows_of(me.chronicle_id).exists():
        return redirect(me.url("town_editor"))
    form = TownForm(posted(request), me.chronicle, None, files=request.FILES or None)

    def begin() -> Done:
        town = mapping.found_town(me, **form.card, pixels=form.cleaned_data["image"])
        return Done(me.url("town_editor"), f"{town} is founded.")

    _key_the_upload(request, form)
    return submit(request, me, form, begin) or render(
        request, "downtime/editor/found.html", {"form": form}
    )


@editor_page(post_only=True)
def found_penance(request: HttpRequest, me: Member) -> HttpResponse:
    def begin() -> Done:
        return Done(me.url("town_editor"), f"{lay_out_town(me, penance())} is laid out.")

    return press(request, me, begin, back=me.url("town_editor"))


@editor_page()
def card(request: HttpRequest, me: Member) -> HttpResponse:
    town = Town.rows_of(me.chronicle_id).first()
    if not town:
        return redirect(me.url("found_town"))
    by_hand = has_own_scenery(town) or town.width != mapping.WIDTH
    start = {"picture": town.picture, "by_hand": by_hand}
    form = TownForm(posted(request), me.chronicle, town, start, request.FILES or None)

    def save() -> Done:
        asked = form.cleaned_data
        try:
            mapping.change_town(me, form.card, seen=asked["seen"], pixels=asked["image"])
        except Stale as stale:
            form.has_now_seen(stale.now)
            raise
        return Done(me.url("town_editor"), "The town is saved.")

    _key_the_upload(request, form)
    return submit(request, me, form, save) or render(
        request, "downtime/editor/town.html", {"form": form, "town": town}
    )


def _key_the_upload(request: HttpRequest, form: TownForm) -> None:
    """A one-time key is checked against the posted fields, which leave files out."""
    if form.is_valid() and (pixels := form.cleaned_data["image"]):
        request.POST = request.POST.copy()  # type: ignore[assignment]
        request.POST["image"] = pixels.digest  # type: ignore[misc]


@page(EVERYONE)
def picture(request: HttpRequest, me: Member) -> HttpResponse:
    if not has_a_map(me):
        raise Http404
    if request.method not in ("GET", "HEAD"):
        return HttpResponseNotAllowed(["GET", "HEAD"])
    digest = Town.rows_of(me.chronicle_id).values_list("picture", flat=True).first()
    if not digest:
        return HttpResponseGone("The town's map has no image.", content_type="text/plain")
    etag = f'"{digest}"'
    response = get_conditional_response(request, etag=etag) or HttpResponse(
        bytes(Picture.objects.get(chronicle_id=me.chronicle_id, digest=digest).data),
        content_type="image/webp",
    )
    response["ETag"] = etag
    return response
