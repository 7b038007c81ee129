"""Real HTTP with cookies, for tests that need a server but no browser."""

import re
from html import unescape
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.support.waiting import PATIENCE


class Page(NamedTuple):
    status: int
    path: str
    headers: object
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Visitor:
    def __init__(self, server):
        self.address = server.address
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def open(self, path, data=None):
        try:
            reply = self.opener.open(urljoin(self.address, path), data, PATIENCE)
        except HTTPError as error:
            reply = error
        with reply:
            return Page(reply.status, urlsplit(reply.url).path, reply.headers, reply.read())

    def send(self, path, *, to=None, **fields):
        """Load a page, and post its hidden fields with these."""
        tags = re.findall(r'<input[^>]*type="hidden"[^>]*>', self.open(path).text)
        inputs = [dict(re.findall(r'(\w+)="([^"]*)"', tag)) for tag in tags]
        hidden = {each["name"]: unescape(each.get("value", "")) for each in inputs}
        return self.open(to or path, urlencode(hidden | fields).encode())

    def enter_demo(self, account):
        return self.send("/accounts/login/", to="/demo/", account=account)
