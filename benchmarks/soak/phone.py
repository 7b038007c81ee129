"""Real HTTP, from someone who sends the same form again until she has an answer."""

import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import unescape
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from itertools import count
from urllib.parse import urlencode

from benchmarks.soak.forms import Form, forms_in
from benchmarks.soak.record import Act, Kind, Mark, Outcome, Record
from benchmarks.soak.rig import HOST
from benchmarks.soak.waiting import Stuck
from chronicle.models import Member

# The pages' own limit.
TIMEOUT_SECONDS = 60
RETRY_SECONDS = 2
# A kill seldom falls between a commit and its answer, so one answer in so many is thrown away.
LOSES_ONE_IN = 5
COOKIES = ("sessionid", "csrftoken")
REFUSAL = re.compile(r'data-errors>\s*<p>([^<]+)|"refusal": "([^"]+)')
LOGIN = "/accounts/login/"


class Abandoned(Stuck):
    pass


@dataclass(frozen=True)
class Reply:
    status: int
    location: str
    text: str


class Phone:
    def __init__(self, member: Member, port: int, record: Record) -> None:
        assert member.user
        self.member, self.username = member, member.user.username
        self.port, self.record = port, record
        self.cookies: dict[str, str] = {}
        self._acts = count(member.pk)

    def try_password(self, password: str) -> Reply:
        form = self.form(LOGIN, having="csrfmiddlewaretoken")
        assert form
        return self._insist(LOGIN, form.hidden | {"login": self.username, "password": password})

    def read(self, path: str) -> str:
        reply = self._insist(path)
        if reply.status != 200:
            raise Stuck(f"GET {path} answered {self.username} with {reply.status}.")
        return reply.text

    def form(self, path: str, *, having: str) -> Form | None:
        """The page's form with this hidden field, if it can be sent."""
        forms = forms_in(self.read(path))
        return next((each for each in forms if having in each.hidden and each.buttons), None)

    def submit(
        self, kind: Kind, mark: Mark, path: str, form: Form, leads_to: str, **typed: str
    ) -> Act:
        """`leads_to` is a pattern for where success redirects. Its group is the row's id."""
        fields = form.hidden | form.buttons[0] | typed
        act = Act(kind, self.member.pk, fields["once"], mark)
        reply = self.send(
            act, form.action or path, fields, lambda reply: re.search(leads_to, reply.location)
        )
        if (found := re.search(leads_to, reply.location)) and found.groups():
            act.row = int(found[1])
        return act

    def send(
        self,
        act: Act,
        path: str,
        fields: Mapping[str, str],
        succeeded: Callable[[Reply], object],
        headers: Mapping[str, str] | None = None,
    ) -> Reply:
        self.record.add(act)
        reply = self._insist(path, fields, headers, act)
        if next(self._acts) % LOSES_ONE_IN == 0:
            reply = self._insist(path, fields, headers, act)
        if reply.status >= 400 or LOGIN in reply.location:
            raise Stuck(f"POST {path} answered {self.username} with {reply.status}.")
        act.outcome = Outcome.ACKNOWLEDGED if succeeded(reply) else Outcome.REFUSED
        if act.outcome == Outcome.ACKNOWLEDGED:
            self.record.acknowledged.append(act.kind)
        elif found := REFUSAL.search(reply.text):
            act.why = unescape(found[1] or found[2])
        return reply

    def _insist(
        self,
        path: str,
        fields: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
        act: Act | None = None,
    ) -> Reply:
        record, method = self.record, "POST" if fields else "GET"
        while not record.abandoned.is_set():
            if act:
                act.sendings += 1
                record.in_flight[act.key] = self.port
            reply = self.request(path, fields, headers)
            if act:
                del record.in_flight[act.key]
            if reply and reply.status < 500:
                return reply
            if reply and reply.status == HTTPStatus.SERVICE_UNAVAILABLE:
                record.turned_away.append(method)
            elif reply:
                record.troubles.append(f"{method} {path} crashed, with {reply.status}.")
            record.abandoned.wait(RETRY_SECONDS)
        raise Abandoned(f"{method} {path} was never answered.")

    def request(
        self,
        path: str,
        fields: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Reply | None:
        """One try. None is no answer."""
        sent = {"Cookie": "; ".join(map("=".join, self.cookies.items())), **(headers or {})}
        if fields:
            sent["Content-Type"] = "application/x-www-form-urlencoded"
        line, began = HTTPConnection(HOST, self.port, timeout=TIMEOUT_SECONDS), time.monotonic()
        try:
            line.request("POST" if fields else "GET", path, urlencode(fields or {}) or None, sent)
            response = line.getresponse()
            text = response.read().decode()
        except (OSError, HTTPException):
            return None
        finally:
            line.close()
        self.record.waits.append(time.monotonic() - began)
        for header in response.headers.get_all("Set-Cookie", []):
            jar = SimpleCookie(header)
            self.cookies = self.cookies | {name: jar[name].value for name in COOKIES if name in jar}
        return Reply(response.status, response.headers.get("Location", ""), text)
