from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chronicle.figures import plain
from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, posted, submit
from desk.closing import reading, services
from desk.closing.forms import ClosingForm
from desk.games.models import Stage
from desk.games.reading import fights_going, game_or_404
from sheets.spent.rules import spends_traits


@page(STORYTELLERS)
def session_end(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    game, step = game_or_404(me, pk), request.POST.get("step")
    if not game.has_begun:
        messages.error(request, "Session's End comes after the doors have opened.")
        return redirect(me.url("game", pk))
    form = ClosingForm(posted(request), me, game)

    def act() -> Done:
        done = services.end_session(me, game, form.terms, shown=request.POST.get("shown", ""))
        what = "The session has ended" if game.stage == Stage.OPEN else "Added"
        awarded = f": {plain(done.xp)} XP in all" if form.uses_xp else ""
        return Done(request.path, f"{what}{awarded}.")

    if step == "apply" and (response := submit(request, me, form, act)):
        return response
    spends, turned = spends_traits(me.chronicle.book), not step and "page" in request.POST
    # The page that she gets is up to date, so its preview would not say so.
    if turned and request.POST.get("closings") != str(game.closings):
        form.add_error(None, services.OVERTAKEN)
    context: dict[str, Any] = {
        "game": game,
        "form": form,
        "turned": turned,
        "idle": reading.earning_nothing(game) if form.uses_xp else [],
        "owed": form.hall.owed if form.uses_xp else 0,
        "left": form.hall.left_for_others,
        "tested": reading.sins_settled(me, game),
        "moved": reading.status_tonight(me, game),
        "loans": reading.loans_out(me),
        "spends": spends,
        "spent": reading.with_spent_traits(me) if spends else (),
        "fights": fights_going(me),
    }
    if step != "edit" and not turned and form.is_valid():
        try:
            context["outcome"] = services.rehearse(me, game, form.terms)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "desk/closing/end.html", context)
