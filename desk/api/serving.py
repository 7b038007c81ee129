"""Version 1 put together: its addresses and its schema."""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase, JsonResponse
from django.urls import URLPattern, path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from desk.api import problems
from desk.api.v1 import boons, hunts, journal, ledger, nights, rolls, rounds, sheets, status, xp

View = Callable[..., HttpResponseBase]

api = NinjaAPI(
    title="Nightledger",
    version="1",
    description=(
        "A token acts as one member of one chronicle, with her present role. Money is whole "
        "cents, and XP is a decimal in a string. A reply may gain fields; none is taken away."
    ),
    urls_namespace="api",
    openapi_url=None,
    docs_url=None,
)
for subject in (sheets, xp, status, boons, ledger, rolls, rounds, hunts, nights, journal):
    api.add_router("", subject.operations.router)
for kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(kind, problems.answer)  # type: ignore[arg-type]


@cache
def schema() -> dict[str, Any]:
    made = api.get_openapi_schema(path_prefix="/api/v1/")
    made["components"]["schemas"]["Error"] = problems.Error.model_json_schema()
    error = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in made["paths"].values():
        for operation in operations.values():
            operation["responses"]["default"] = {"description": "An error", "content": error}
    # Generated clients name their types after these, so Page[Boon] should read well.
    named: dict[str, Any] = json.loads(re.sub(r"Page[_\[](\w+)[_\]]", r"\1Page", json.dumps(made)))
    return named


@require_safe
def _schema(request: HttpRequest) -> JsonResponse:
    return JsonResponse(schema())


def _nowhere(request: HttpRequest) -> JsonResponse:
    said = "The API has no such address. /api/v1/openapi.json lists them; none ends in a slash."
    return problems.answer(request, problems.Problem(404, "not_found", said))


def _in_json(view: View) -> View:
    @csrf_exempt
    def answering(request: HttpRequest, **ids: int) -> HttpResponseBase:
        response = view(request, **ids)
        if response.status_code == 405:
            allowed = response["Allow"]
            wrong = problems.Problem(405, "wrong_method", f"This address takes {allowed}.")
            response = problems.answer(request, wrong)
            response["Allow"] = allowed
        response["Cache-Control"] = "no-store"
        return response

    return answering


def patterns() -> list[URLPattern]:
    found = [
        path("openapi.json", _schema, name="schema"),
        *(each for each in api.urls[0] if isinstance(each, URLPattern) and each.name != "api-root"),
        re_path("", _nowhere, name="nowhere"),
    ]
    return [URLPattern(each.pattern, _in_json(each.callback), name=each.name) for each in found]
