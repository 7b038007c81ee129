from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, press
from desk.checklist.reading import is_under_way, leads_home, progress_of
from desk.checklist.services import set_put_away, set_skipped
from desk.checklist.steps import STEPS

PUT_AWAY = "First steps are put away. You can find them under More."


@page(STORYTELLERS)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    context = {
        "progress": progress_of(me),
        "leads_home": leads_home(me.chronicle_id),
        "under_way": is_under_way(me.chronicle_id),
    }
    return render(request, "desk/checklist/index.html", context)


@page(STORYTELLERS, post_only=True)
def button(request: HttpRequest, me: Member) -> HttpResponse:
    back = me.url("home" if "home" in request.POST else "first_steps")
    do, step = request.POST.get("do"), request.POST.get("step", "")

    def act() -> Done:
        if do == "put_away":
            set_put_away(me, put_away=True)
            return Done(back, PUT_AWAY)
        if do == "bring_back":
            set_put_away(me, put_away=False)
            return Done(me.url("home"))
        if do not in ("skip", "restore") or step not in STEPS:
            raise Refusal("Press one of the buttons on the page.")
        set_skipped(me, step, skipped=do == "skip")
        if progress_of(me).left:
            return Done(back)
        set_put_away(me, put_away=True)
        return Done(back, f"That was the last. {PUT_AWAY}")

    return press(request, me, act, back=back)
