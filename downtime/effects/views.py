from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import STAFF, STORYTELLERS, forbid_if_shut_out, page
from chronicle.models import Member, System
from chronicle.periods.reading import periods_of
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.forms import ReasonForm
from chronicle.web.paging import searched
from downtime.effects import panel, releasing, services
from downtime.effects.forms import EffectForm, OverruleForm, RemovalForm, RumourForm, offered
from downtime.effects.models import Effect
from downtime.effects.reading import kept_from
from downtime.filed.models import Filing
from downtime.filed.reading import filing_or_404, filings_for
from downtime.periods.release import hidden_part_in


def _shown(request: HttpRequest, me: Member, filing: Filing, **more: object) -> HttpResponse:
    context = panel.context(me, filing)
    context["effects_panel"] |= {"returning": "back" in request.GET, **more}
    return render(request, "downtime/effects/action.html", context | {"filing": filing})


@page(STAFF)
def effects(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    return _shown(request, me, filing_or_404(me, pk))


@page(STORYTELLERS)
def attach(request: HttpRequest, me: Member, pk: int, sort: str) -> HttpResponse:
    return _attach(request, me, pk, sort)


@page(STORYTELLERS, system=System.HOLDINGS)
def attach_money(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    return _attach(request, me, pk, "money")


def _attach(request: HttpRequest, me: Member, pk: int, sort: str) -> HttpResponse:
    filing = filing_or_404(me, pk)
    if not (shape := offered(me.chronicle).get(sort)):
        raise Http404
    form: EffectForm = shape(posted(request), me, filing.character)
    breaks_a_rule = bool(request.POST.get("effect-override"))

    def act() -> Done:
        nonlocal breaks_a_rule
        given = {
            "override": form.cleaned_data["override"],
            "hearers": form.cleaned_data.get("seal"),
        }
        try:
            effect = services.attach(me, filing, form.effect(), **given)
        except services.NeedsOverride:
            breaks_a_rule = True
            raise
        return Done(f"{me.url('effects', pk)}?back", f"Held for the release: {effect}.")

    if request.POST.get("act") == "preview":
        # She may aim a rumour before she has found its words.
        form.errors.pop("text", None)
    elif response := submit(request, me, form, act):
        return response
    aiming: dict[str, object] = {}
    if isinstance(form, RumourForm):
        aiming = {"hearers": form.preview(), "ticks": form.names(searched(request))}
    return _shown(request, me, filing, form=form, breaks_a_rule=breaks_a_rule, **aiming)


def _effect_or_404(me: Member, pk: int) -> Effect:
    held = Effect.objects.filter(filing__in=filings_for(me)).select_related("filing")
    effect = get_object_or_404(held, pk=pk)
    if kept_from(me, effect.filing.period, [effect.filing]):
        raise Http404
    return effect


@page(STORYTELLERS, post_only=True)
def remove(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    # The address is the action's, so that it still answers once the effect has gone.
    filing, form = filing_or_404(me, pk), RemovalForm(request.POST)
    back = f"{me.url('effects', pk)}?back"
    if request.POST.get("from") == "release":
        back = me.url("release_period", filing.period_id)

    def act() -> Done:
        if not (effect := filing.effects.filter(pk=form.cleaned_data["effect"]).first()):
            raise Refusal("That effect has already been removed.")
        services.remove(me, effect)
        return Done(back, f"Removed: {effect}.")

    return press(request, me, act, back=back, form=form)


@page(STORYTELLERS)
def overrule(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    effect, form = _effect_or_404(me, pk), OverruleForm(posted(request))

    def act() -> Done:
        services.overrule(me, effect, form.cleaned_data["reason"])
        return Done(me.url("release_period", effect.filing.period_id), f"Overridden: {effect}.")

    if response := submit(request, me, form, act):
        return response
    why_not = services.obstacle(me, effect.filing)
    problem = None if why_not else services.problem_with(me, effect)
    context = {"effect": effect, "form": form, "obstacle": why_not, "problem": problem}
    return render(request, "downtime/effects/overrule.html", context)


@page(STORYTELLERS)
def take_back(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    period, form = get_object_or_404(periods_of(me.chronicle), pk=pk), ReasonForm(posted(request))
    forbid_if_shut_out(hidden_part_in(me, period))

    def act() -> Done:
        releasing.take_back(me, period, **form.why)
        return Done(me.url("release_period", pk), f"{period} is held again.")

    if response := submit(request, me, form, act):
        return response
    context = {"period": period, "form": form, "answers": releasing.Answers(period)}
    return render(request, "downtime/effects/take_back.html", context)
