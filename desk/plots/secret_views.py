"""A secret, as staff keep it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.figures import listed
from chronicle.members.access import EVERYONE, SCENE_RUNNERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import number
from desk.plots import revealing
from desk.plots.editing import catching_up
from desk.plots.forms import PickForm, RevealForm, SecretForm
from desk.plots.models import Reveal, Secret
from desk.plots.reading import reveals_kept_by, secrets_kept_by


@page(SCENE_RUNNERS)
def write(request: HttpRequest, me: Member, pk: int | None = None) -> HttpResponse:
    secret = None if pk is None else get_object_or_404(secrets_kept_by(me), pk=pk)
    form = SecretForm(posted(request), me, secret)
    form.initial.setdefault("plot", number(request.GET.get("plot")))

    def save() -> Done:
        if not secret:
            return Done(revealing.write(me, **form.values).url_for(me), "Nobody knows it yet.")
        with catching_up(form):
            revealing.revise(me, secret, form.values, seen=form.stamp)
        return Done(secret.url_for(me), "The secret is saved.")

    return submit(request, me, form, save) or render(
        request, "desk/plots/write_secret.html", {"form": form, "secret": secret}
    )


@page(EVERYONE)
def one(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    secret = secrets_kept_by(me).select_related("plot", "author").filter(pk=pk).first()
    if not secret:
        return _as_she_knows_it(request, me, pk)
    if request.POST.get("do") == "take_back":
        return _take_back(request, me, secret)
    if request.POST.get("do") == "delete":
        return _delete(request, me, secret)
    form = RevealForm(posted(request), me, secret)

    def reveal() -> Done:
        told = revealing.reveal(me, secret, form.chosen)
        return Done(request.path, f"Revealed to {listed([each.name for each in told])}.")

    if response := submit(request, me, form, reveal):
        return response
    reveals = reveals_kept_by(me).filter(secret=secret).select_related("character", "by")
    context = {"secret": secret, "form": form, "reveals": reveals.order_by("pk")}
    return render(request, "desk/plots/secret.html", context)


def _as_she_knows_it(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    hers = Reveal.objects.filter(character__player=me, secret__pk=pk).order_by("pk")
    known = get_object_or_404(hers[:1])
    if request.method == "POST":
        raise PermissionDenied("Staff reveal a secret. Tell it in play, and ask them to.")
    return redirect(revealing.where(me, pk, known.character_id))


def _take_back(request: HttpRequest, me: Member, secret: Secret) -> HttpResponse:
    form = PickForm(request.POST)

    def take_back() -> Done:
        character = revealing.take_back(me, secret, form.cleaned_data["which"])
        return Done(request.path, f"{character} no longer knows it.")

    return press(request, me, take_back, back=request.path, form=form)


def _delete(request: HttpRequest, me: Member, secret: Secret) -> HttpResponse:
    def delete() -> Done:
        revealing.delete(me, secret)
        back = secret.plot.url_for(me) if secret.plot else f"{me.url('plots')}?secrets"
        return Done(back, "The secret is deleted.")

    return press(request, me, delete, back=request.path)
