"""The one way into the API: what `@page` and `submit` are to pages."""

import hashlib
import json
import re
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.db import transaction
from django.http import Http404, HttpRequest, JsonResponse
from django.utils import timezone
from ninja import Router
from ninja.security import HttpBearer
from pydantic import BaseModel

from chronicle.figures import listed
from chronicle.journal import keys
from chronicle.journal.writing import lock
from chronicle.members.access import EVERYONE
from chronicle.models import Member, Role, System
from chronicle.refusal import Refusal
from desk.api import tokens
from desk.api.models import ApiToken
from desk.api.problems import FIELDS_NAMED, LARGEST_BODY, Problem, invalid

Handler = TypeVar("Handler", bound=Callable[..., BaseModel])

KEY = "Idempotency-Key"
KEY_SHAPE = r"^[!-~]{1,255}$"
KEY_PARAMETER = {
    "in": "header",
    "name": KEY,
    "required": False,
    "description": "A repeat with the same key acts once, and gets the first result.",
    "schema": {"type": "string", "pattern": KEY_SHAPE},
}


class Call(HttpRequest):
    """A request that has shown a token."""

    auth: ApiToken
    member: Member


class Token(HttpBearer):
    """Runs before anything is parsed, so a stranger learns nothing from a bad request."""

    def __init__(self, roles: tuple[Role, ...], system: System | None) -> None:
        super().__init__()
        self._roles, self._system = roles, system

    def authenticate(self, request: HttpRequest, token: str) -> ApiToken | None:
        if not (found := tokens.find(token.strip())):
            return None
        tokens.note_use(found)
        me = found.member
        if found.as_player:
            me.view_as_player()
        if self._system and self._system not in me.chronicle.systems:
            raise Http404
        if me.role not in self._roles:
            raise PermissionDenied(f"This is for {listed([f'{role}s' for role in self._roles])}.")
        if request.method == "POST":
            if found.read_only:
                raise Problem(403, "read_only", "This token is read-only. Make one that can write.")
            if len(request.body) > LARGEST_BODY:
                raise RequestDataTooBig
        request.member = me  # type: ignore[attr-defined]
        return found


def _digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def _refuse_unknown(request: Call, query: BaseModel | None) -> None:
    """A misspelt filter would widen a list, and a hopeful `?dry_run=1` would act."""
    known = list(type(query).model_fields) if query else []
    if unknown := [name[:80] for name in request.GET if name not in known]:
        said = f"No such parameter. This address takes {listed(known, 20) if known else 'none'}."
        raise invalid(**dict.fromkeys(unknown[:FIELDS_NAMED], said))


def _write(request: Call, body: BaseModel | None, act: Callable[[], Any]) -> JsonResponse:
    me, key, acted = request.member, request.headers.get(KEY), False
    if key is None:
        with transaction.atomic():
            lock(me.chronicle_id)
            return JsonResponse(act())
    if not re.fullmatch(KEY_SHAPE, key):
        raise invalid(**{KEY: "Use 1 to 255 visible ASCII characters, such as a UUID."})

    def first_time() -> Any:
        nonlocal acted
        acted = True
        return act()

    # Defaults are left out, so that a field added later does not spoil a retry.
    sent = body and body.model_dump(mode="json", exclude_defaults=True)
    # A token with a player's view must not be handed what her staff token was told.
    asked = _digest(request.path, sent, request.auth.as_player)
    try:
        result = keys.once(me, _digest(KEY, key), asked, first_time)
    except Refusal:
        if acted:
            raise
        said = f"This {KEY} was used for a different request. Nothing was changed."
        raise Problem(409, "key_reused", said) from None
    return JsonResponse(result, headers={} if acted else {"Idempotent-Replayed": "true"})


class Operations:
    """One subject's operations. A handler's name is its `operationId`, so it never changes."""

    def __init__(self, tag: str, system: System | None = None) -> None:
        self.router, self.system = Router(tags=[tag]), system

    def get(self, path: str, roles: tuple[Role, ...] = EVERYONE) -> Callable[[Handler], Handler]:
        return lambda handler: self._add("GET", path, roles, handler)

    def post(self, path: str, roles: tuple[Role, ...] = EVERYONE) -> Callable[[Handler], Handler]:
        return lambda handler: self._add("POST", path, roles, handler)

    def _add(self, method: str, path: str, roles: tuple[Role, ...], handler: Handler) -> Handler:
        @wraps(handler)
        def view(request: Call, **given: Any) -> JsonResponse:
            def run() -> Any:
                return handler(request, **given).model_dump(mode="json")

            _refuse_unknown(request, given.get("query"))
            with timezone.override(request.member.chronicle.zone):
                if method == "GET":
                    return JsonResponse(run())
                return _write(request, given.get("body"), run)

        self.router.add_api_operation(
            re.sub(r"\{(\w+_id)\}", r"{int:\1}", path),
            [method],
            view,
            auth=Token(roles, self.system),
            response=handler.__annotations__["return"],
            operation_id=handler.__name__,
            url_name=handler.__name__,
            summary=handler.__name__.replace("_", " ").capitalize(),
            openapi_extra={"parameters": [KEY_PARAMETER]} if method == "POST" else None,
        )
        return handler
