from functools import partial
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.members.access import EVERYONE, STAFF, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from chronicle.web.codes import link_for_phones
from chronicle.web.paging import searched
from desk.downloads import attachment
from desk.games.passes import door_path
from desk.paper import checking, jobs, rules, tasks
from desk.paper.forms import OrderForm
from desk.paper.models import JobStage, Matter
from desk.paper.reading import jobs_of, withheld


@page(EVERYONE)
def paper(request: HttpRequest, me: Member) -> HttpResponse:
    typed = request.GET.get("code", "")[:40] if me.is_staff else ""
    if code := rules.read_code(typed):
        return redirect(me.url("check_paper", code))
    form = OrderForm(posted(request), me, request.GET, searched(request))

    def act() -> Done:
        origin = settings.SITE_URL or link_for_phones(request, "/")[0].rstrip("/")
        job = jobs.place(me, form.order, origin=origin)
        transaction.on_commit(partial(tasks.errands.hurry, job.pk))
        return Done(me.url("print_job", job.pk))

    context = {"form": form, "jobs": jobs_of(me), "typed": typed.replace("\0", "")}
    return submit(request, me, form, act) or render(request, "desk/paper/paper.html", context)


@page(EVERYONE)
def job(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(jobs_of(me), pk=pk)
    coded = {Matter.SHEETS, Matter.CARDS} & set(found.matters)
    context = {
        "job": found,
        "withheld": withheld(me, found) if found.stage == JobStage.READY else "",
        "packages": sorted({name for gap in found.gaps for name in gap["packages"]}),
        "more_gaps": len(found.gaps) >= jobs.MOST_GAPS,
        "local": coded and urlsplit(found.origin).hostname in ("localhost", "127.0.0.1", "::1"),
    }
    return render(request, "desk/paper/job.html", context)


@page(EVERYONE)
def download(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(jobs_of(me).defer(None), pk=pk)
    if found.pdf is None or withheld(me, found):
        return redirect(me.url("print_job", pk))
    matter = found.matters[0].replace("_", "-") if len(found.matters) == 1 else "paper"
    day = found.asked_at.astimezone(me.chronicle.zone).date()
    name = f"{me.chronicle.slug}-{matter}-{day}.pdf"
    return attachment(name, "application/pdf", bytes(found.pdf))


@page(STAFF)
def check(request: HttpRequest, me: Member, code: str) -> HttpResponse:
    imprint = checking.imprints_for(me).filter(code=rules.read_code(code)).first()
    if not imprint:
        return render(request, "desk/paper/unknown.html", status=404)
    her = imprint.character
    at_the_door = me.runs_scenes and not imprint.item and her.player and her.player.active
    context = {
        "imprint": imprint,
        "her": her,
        "verdict": checking.verdict(me, imprint),
        "door": door_path(me, her.player_id) if at_the_door and her.player_id else "",
    }
    return render(request, "desk/paper/check.html", context)
