from functools import partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import in_order, newest_first, searched
from desk.grapevine.lists import suits
from desk.imports import jobs, opening, progress, tasks
from desk.imports.forms import AnswersForm, UploadForm
from desk.imports.models import KEPT, Claimant, Import, ImportStage
from desk.imports.reading import imports_for
from desk.imports.report import Section, sections
from desk.imports.run import ADDED, CHANGED, CONFLICT
from desk.imports.undoing import undo

FINDINGS_TO_A_PAGE = 100


def _begun(me: Member, source: Import) -> Done:
    transaction.on_commit(partial(tasks.errands.hurry, source.pk))
    return Done(me.url("import", source.pk))


def _has_links(me: Member) -> bool:
    return Claimant.objects.filter(chronicle=me.chronicle, member=None).exists()


@page(STORYTELLERS)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES if request.method == "POST" else None)

    def send() -> Done:
        file = form.cleaned_data["file"]
        opening.check_size(file.size)
        return _begun(me, jobs.upload(me, file.name, file.read()))

    if response := submit(request, me, form, send):
        return response
    imports = imports_for(me).select_related("member").defer("findings", "made", "awaited")
    context = {
        "form": form,
        "imports": newest_first(request, imports, size=20),
        "takes_grapevine": suits(me.chronicle.book),
        "has_links": _has_links(me),
    }
    return render(request, "desk/imports/index.html", context)


@page(STORYTELLERS)
def detail(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    source = get_object_or_404(imports_for(me).defer("made", "awaited"), pk=pk)
    answering = request.POST.get("do") == "answer"
    if request.method == "POST" and not answering:
        return press(request, me, lambda: _act(request, me, source), back=request.path)
    form = AnswersForm(posted(request), source)

    def answer() -> Done:
        jobs.answer(me, source, form.answers)
        return _begun(me, source)

    if response := submit(request, me, form, answer):
        return response
    shown = source.stage in (ImportStage.PREVIEWED, *KEPT)
    report = sections(source.findings, done=source.stage in KEPT) if shown else []
    if "list" in request.GET and (response := _whole_list(request, source, report)):
        return response
    outcomes = {each.outcome for each in report}
    context = {
        "source": source,
        "form": form,
        "sections": report,
        "changes": bool(outcomes & {ADDED, CHANGED}),
        "choices": CONFLICT in outcomes,
        "percent": progress.percent(pk) if source.is_busy else None,
        "has_links": source.stage == ImportStage.DONE and _has_links(me),
    }
    return render(request, "desk/imports/import.html", context)


def _whole_list(request: HttpRequest, source: Import, report: list[Section]) -> HttpResponse | None:
    """Nothing if there is no such list, as when the file has been read again since."""
    wanted, words = (request.GET["list"], request.GET.get("kind", "")), searched(request)
    for section in report:
        for batch in section.batches:
            if (section.outcome, batch.kind) == wanted:
                found = in_order(request, batch.matching(words), size=FINDINGS_TO_A_PAGE)
                context = {"source": source, "section": section, "batch": batch, "words": words}
                return render(request, "desk/imports/list.html", context | {"page": found})
    return None


def _act(request: HttpRequest, me: Member, source: Import) -> Done:
    match request.POST.get("do"):
        case "confirm":
            ticked = set(request.POST.getlist("take"))
            jobs.confirm(me, source, ticked, every=request.POST.get("every") == "on")
            return _begun(me, source)
        case "discard":
            jobs.discard(source)
            return Done(me.url("imports"), "The file was discarded. Nothing was changed.")
        case "undo":
            undo(me, source)
            return Done(request.path, "The import was undone.")
    raise Refusal("Press one of the buttons on the page.")
