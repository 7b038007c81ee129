"""The list of plots, and one thread."""

from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import SCENE_RUNNERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import in_order, newest_first, searched
from desk.plots import picking, services
from desk.plots.editing import catching_up
from desk.plots.forms import LinkForm, NoteForm, PickForm, PlotForm
from desk.plots.models import Plot, PlotState, Secret
from desk.plots.reading import links_for, plots_for, secrets_kept_by

SHOWING = {"": "Open", **dict(PlotState.choices), "all": "All"}
SUGGESTIONS = {"site": picking.sites_like, "action": picking.actions_like}
REMOVALS = {
    "unlink": (services.unlink, "Unlinked."),
    "unsay": (services.delete_note, "The note is deleted."),
}


@page(SCENE_RUNNERS)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    query, showing = searched(request), request.GET.get("show", "")
    context = {"query": query, "showing": showing, "choices": SHOWING.items()}
    if "secrets" in request.GET:
        secrets = _counted(me, secrets_kept_by(me)).select_related("plot")
        for word in query.split():
            secrets = secrets.filter(Q(title__icontains=word) | Q(text__icontains=word))
        found = newest_first(request, secrets, size=40)
        return render(request, "desk/plots/secrets.html", context | {"page": found})
    plots = plots_for(me)
    if showing in PlotState.values:
        plots = plots.filter(state=showing)
    elif showing != "all":
        plots = plots.exclude(state=PlotState.RESOLVED)
    for word in query.split():
        cast = links_for(me).filter(character__name__icontains=word).values("plot")
        plots = plots.filter(Q(name__icontains=word) | Q(summary__icontains=word) | Q(pk__in=cast))
    found = in_order(request, plots.order_by("-touched_at", "-pk"), size=30)
    return render(request, "desk/plots/index.html", context | {"page": found})


def _counted(me: Member, secrets: QuerySet[Secret]) -> QuerySet[Secret]:
    seen = ~Q(reveals__character__in=me.shut_out_of) if me.shut_out_of else None
    return secrets.annotate(known=Count("reveals", filter=seen))


@page(SCENE_RUNNERS)
def write(request: HttpRequest, me: Member, pk: int | None = None) -> HttpResponse:
    plot = None if pk is None else get_object_or_404(plots_for(me), pk=pk)
    form = PlotForm(posted(request), plot)

    def save() -> Done:
        if not plot:
            return Done(services.begin(me, **form.values).url_for(me), "The plot is begun.")
        with catching_up(form):
            services.revise(me, plot, form.values, seen=form.stamp)
        return Done(plot.url_for(me), "The plot is saved.")

    return submit(request, me, form, save) or render(
        request, "desk/plots/write.html", {"form": form, "plot": plot}
    )


@page(SCENE_RUNNERS)
def thread(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    plot, do = get_object_or_404(plots_for(me), pk=pk), request.POST.get("do", "")
    if do in REMOVALS:
        return _remove(request, me, plot, do)
    form = NoteForm(None if do == "link" else posted(request))
    linking = LinkForm(request.POST if do == "link" else None, me)

    def note() -> Done:
        services.add_note(me, plot, form.cleaned_data["text"])
        return Done(request.path, "Noted.")

    def link() -> Done:
        her, sites, actions = (linking.cleaned_data[name] for name in linking.fields)
        services.link(plot, [*([her] if her else []), *sites, *actions])
        return Done(request.path, "Linked.")

    if response := submit(request, me, form, note) or submit(request, me, linking, link):
        return response
    links = links_for(me).filter(plot=plot).order_by("character__name", "site__name", "pk")
    related = ("character", "site", "filing__character", "filing__period")
    context = {
        "plot": plot,
        "form": form,
        "linking": linking,
        "links": sorted(
            links.select_related(*related), key=lambda each: (not each.character, not each.site)
        ),
        "secrets": _counted(me, plot.secrets.order_by("pk")),
        "notes": newest_first(request, plot.notes.select_related("author"), size=20),
    }
    return render(request, "desk/plots/plot.html", context)


def _remove(request: HttpRequest, me: Member, plot: Plot, do: str) -> HttpResponse:
    form, (service, said) = PickForm(request.POST), REMOVALS[do]

    def remove() -> Done:
        service(me, plot, form.cleaned_data["which"])
        return Done(request.path, said)

    return press(request, me, remove, back=request.path, form=form)


@page(SCENE_RUNNERS)
def suggest(request: HttpRequest, me: Member, sort: str) -> HttpResponse:
    if sort not in SUGGESTIONS:
        raise Http404
    return JsonResponse({"names": SUGGESTIONS[sort](me, searched(request))})
