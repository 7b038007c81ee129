"""Every error, as JSON of one shape."""

import logging

from django.core.exceptions import PermissionDenied, RequestDataTooBig, SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from ninja.errors import AuthenticationError, HttpError, ValidationError
from pydantic import BaseModel, Field

from chronicle.hosting.outage import RETRY_AFTER, outage
from chronicle.refusal import Refusal

logger = logging.getLogger(__name__)

LARGEST_BODY = 64 * 1024
FIELDS_NAMED = 10
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: RETRY_AFTER}


class Error(BaseModel):
    code: str = Field(description="For programs. It never changes its meaning.")
    message: str = Field(description="For people. Its wording may change.")
    fields: dict[str, str] = Field(description="With `invalid`: what is wrong with each field.")


class Problem(Exception):
    def __init__(
        self, status: int, code: str, message: str, fields: dict[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.status, self.code, self.fields = status, code, fields or {}


def invalid(**fields: str) -> Problem:
    said = " ".join(f"{name}: {wrong}" for name, wrong in fields.items())
    return Problem(422, "invalid", said, fields)


def _fields(error: ValidationError) -> dict[str, str]:
    found = {}
    for each in error.errors[:FIELDS_NAMED]:
        # A location begins with the request's part and the handler's name for it.
        where = [part for part in each["loc"][1:] if part not in ("body", "query")]
        name = ".".join(map(str, where))[:80] or "body"
        found[name] = each["msg"].removeprefix("Value error, ").rstrip(".") + "."
    return found


def _problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case Refusal():
            return Problem(409, "refused", str(error))
        case Http404():
            return Problem(404, "not_found", "There is nothing here that this token may see.")
        case PermissionDenied():
            return Problem(403, "forbidden", str(error))
        case AuthenticationError():
            said = "Send a working token in the header `Authorization: Bearer TOKEN`."
            return Problem(401, "unauthenticated", said)
        case ValidationError():
            return invalid(**_fields(error))
        case RequestDataTooBig():
            return Problem(413, "too_large", f"A body is at most {LARGEST_BODY:,} bytes.")
        case HttpError(status_code=400):
            return Problem(400, "malformed", "The body is not JSON. Send one object, in UTF-8.")
        case SuspiciousOperation():
            return Problem(400, "malformed", "The request has too many parameters to read.")
    logger.error("The API failed", exc_info=error)
    if cause := outage(error):
        return Problem(503, "unavailable", f"{cause} Retry with the same Idempotency-Key.")
    return Problem(500, "server_error", "The server failed. Retry with the same Idempotency-Key.")


def answer(request: HttpRequest, error: Exception) -> JsonResponse:
    problem = _problem(error)
    body = {"code": problem.code, "message": str(problem), "fields": problem.fields}
    headers = HEADERS.get(problem.status)
    return JsonResponse(body, status=problem.status, headers=headers)
