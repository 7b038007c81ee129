from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chronicle.figures import plain
from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, posted, submit
from combat.fights.reading import fights_for
from desk.closing import reading, services
from desk.closing.forms import ClosingForm
from desk.games.models import Stage
from desk.games.reading import game_or_404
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
        return Done(request.path, f"{what}: {plain(done.xp)} XP in all.")

    if step == "apply" and (response := submit(request, me, form, act)):
        return response
    context: dict[str, Any] = {
        "game": game,
        "form": form,
        "idle": reading.earning_nothing(game),
        "owed": sum(bool(row.owed) for row in form.rows),
        "left": reading.left_for_others(me, game),
        "tested": reading.sins_settled(me, game),
        "moved": reading.status_tonight(me, game),
        "loans": reading.loans_out(me),
        "spends": spends_traits(me.chronicle.book),
        "spent": reading.with_spent_traits(me),
        "fights": fights_for(me).filter(over=False).defer("state").order_by("pk"),
    }
    if step != "edit" and form.is_valid():
        try:
            context["outcome"] = services.rehearse(me, game, form.terms)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "desk/closing/end.html", context)
