"""Requests through the WSGI handler, with nothing of Django's test client in the timing."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.test import Client, RequestFactory

from benchmarks.databases import Database
from benchmarks.timing import seconds
from chronicle.models import User

HANDLER = WSGIHandler()
# In place of a username, for a reader who is signed out.
STRANGER = "signed out"


class Browser:
    """Signed in to one database as one account. A stranger may bring a session of her own."""

    def __init__(self, database: Database, username: str, session: str = "") -> None:
        database.use()
        client = Client()
        if username != STRANGER:
            client.force_login(User.objects.get(username=username))
        elif session:
            client.cookies[settings.SESSION_COOKIE_NAME] = session
        self._database = database
        self._requests = RequestFactory(headers={"host": "localhost", "accept-encoding": "gzip"})
        self._requests.cookies = client.cookies

    def time(self, address: str) -> float:
        self._database.use()
        return seconds(partial(self._fetch, address, self._requests.get(address).environ))

    def html(self, address: str) -> str | None:
        """The page, or None if the address gives anything else."""
        self._database.use()
        environ = self._requests.get(address, headers={"accept-encoding": ""}).environ
        response = HANDLER(environ, lambda *_: lambda _: None)
        response.close()
        if response.status_code >= 500:
            raise RuntimeError(f"{address} answered {response.status_code}.")
        is_page = response.status_code == 200 and "text/html" in response["Content-Type"]
        return response.getvalue().decode() if is_page else None

    def queries(self, address: str) -> int:
        asked = []

        def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            asked.append(sql)
            return execute(sql, *rest)

        with self._database.connection.execute_wrapper(note):
            self.time(address)
        return len(asked)

    def _fetch(self, address: str, environ: dict[str, object]) -> None:
        response = HANDLER(environ, lambda *_: lambda _: None)
        # Closing ends the request, and with it the request's hold on its connection.
        response.close()
        if response.status_code != 200:
            raise RuntimeError(f"{address} answered {response.status_code}.")
        self._requests.cookies.update(response.cookies)
