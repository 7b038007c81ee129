"""The page of one step, which saves itself as she picks."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.members.access import page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.acts import posted
from sheets.creation import reading, services, steps
from sheets.creation.blocks import Block
from sheets.creation.models import Draft
from sheets.creation.rules import Reckoning
from sheets.creation.step_form import StepForm
from sheets.creation.views import AUTHORS


@page(AUTHORS)
def step(request: HttpRequest, me: Member, pk: int, key: str) -> HttpResponse:
    draft = get_object_or_404(Draft, pk=pk, author=me)
    choices = reading.choices_of(me.chronicle, draft)
    if key not in steps.of(choices):
        raise Http404
    if request.method != "POST" and not draft.is_open:
        messages.info(request, f"{draft} has been {draft.get_stage_display().lower()}.")
        return redirect(me.url("draft", pk))
    form = StepForm(posted(request), choices, key, draft.revision)
    clash = False
    if form.is_valid():
        seen, go, insist = (form.cleaned_data[name] for name in ("seen", "go", "insist"))
        try:
            draft = services.save_step(
                me,
                draft,
                key,
                form.values(),
                seen=seen["revision"],
                page=seen["page"],
                insist=insist,
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            clash = isinstance(refusal, services.ChangedElsewhere)
        else:
            if go == steps.REVIEW:
                return redirect(me.url("draft", pk))
            if request.headers.get("HX-Trigger") != "picks":
                return redirect(me.url("draft_step", pk, go or key))
    return _show(request, me, draft, key, form, clash=clash)


def _show(
    request: HttpRequest, me: Member, draft: Draft, key: str, form: StepForm, *, clash: bool
) -> HttpResponse:
    choices = reading.choices_of(me.chronicle, draft)
    reckoning = reading.reckoning_of(me.chronicle, draft)
    _annotate(form.blocks, reckoning, choices.book.creation.freebies_name)
    titles = {step.key: step.title for step in steps.of(choices).values()}
    order = [*titles, steps.REVIEW]
    place = order.index(key)
    broken = [p.text for p in reckoning.problems if p.step in (key, "") and not p.unfinished]
    context = {
        "draft": draft,
        "form": form,
        "clash": clash,
        "step": key,
        "title": titles[key],
        "number": place + 1,
        "advice": steps.advice(choices, key),
        "progress": steps.progress(choices, reckoning),
        "meters": steps.meters(choices, reckoning, key),
        "broken": broken,
        "reckoning": reckoning,
        "freebies": choices.book.creation.freebies_name,
        "back": order[place - 1] if place else "",
        "next": order[place + 1],
        "next_title": titles.get(order[place + 1], "Look her over"),
    }
    return render(request, "sheets/creation/step.html", context)


def _annotate(blocks: list[Block], reckoning: Reckoning, freebies: str) -> None:
    """Put each broken rule, and each list's count, beside what it is about."""
    problems = {each.where: each.text for each in reckoning.problems if not each.unfinished}
    shares = {share.group: share for share in reckoning.shares}
    for block in blocks:
        block.problem = problems.get(block.key, "")
        if block.style == "lines":
            within = (text for where, text in problems.items() if where.startswith(f"{block.key}:"))
            block.problem = " ".join((*within, block.problem)).strip()
        if share := shares.get(block.key):
            rank = f"{share.rank.title()}: " if share.rank else ""
            bought = f", and {share.bought} by {freebies}" if share.bought else ""
            bought = f", and {share.bought} too many" if bought and share.optional else bought
            block.standing = f"{rank}{share.placed} of {share.given}{bought}"
        for row in block.rows:
            row.problem = problems.get(row.name, "")
