from dataclasses import asdict
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import newest_first, number
from sheets.characters.reading import character_or_404, forbid_unless, may_tend
from sheets.items.reading import tools_of
from sheets.models import State
from sheets.rolls.forms import RollForm
from sheets.rolls.reading import rolls_of, standing_of
from sheets.rolls.rules import plan_roll
from sheets.rolls.services import make_roll


@page(EVERYONE)
def roll(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, book = character_or_404(me, pk), me.chronicle.book
    forbid_unless(request.method != "POST" or may_tend(me, character))
    her, tools = standing_of(me.chronicle, character), tuple(tools_of(character))
    form = RollForm(posted(request), request.GET, book, her, tools)

    def make() -> Done:
        said = {name: form.cleaned_data[name] for name in ("purpose", "shown")}
        made = make_roll(me, character, form.ask, form.hand, **said)
        # The pool stays chosen, but Willpower and blood are declared afresh each time.
        again = asdict(form.ask) | {"willpower": "", "blood": "", "rolled": made.pk}
        return Done(f"{me.url('roll', pk)}?{urlencode({k: v for k, v in again.items() if v})}")

    if response := submit(request, me, form, make):
        return response
    plan = plan_roll(book, her, form.ask, tools)
    rolls = newest_first(request, rolls_of(character), size=12)
    wanted = number(request.GET.get("rolled"))
    context = {
        "character": character,
        "form": form,
        "plan": plan,
        "shown": plan.terms,
        "may_act": may_tend(me, character),
        "at_rest": character.is_gone or character.state == State.TORPOR,
        "day_matters": her.sheet.vampire and book.rolls.humanity_caps_by_day,
        "page": rolls,
        "rolled": next((each for each in rolls if each.pk == wanted), None),
    }
    return render(request, "sheets/rolls/roll.html", context)
