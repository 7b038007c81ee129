"""What a browser fetches for a page, and how many bytes that is on the wire."""

import gzip
import json
import re
from contextlib import closing
from dataclasses import dataclass
from html import unescape
from http.client import HTTPConnection, HTTPMessage
from urllib.parse import urljoin

NAMED = re.compile(r'<(?:link|script|img|use)\b[^>]*?\b(?:href|src)="(/[^"#]+)')
IMPORTED = re.compile(r'^import .* from "(.+)";', re.MULTILINE)
FACE = re.compile(r'@font-face \{[^}]*?url\("(.+?)"\)([^}]*)\}')
RANGE = re.compile(r"U\+(\w+)-(\w+)")
FRESH = re.compile(r"max-age=[1-9]")
SHELL = re.compile(r"const SHELL = (.*);")
WORKER, READER, COPY = "/worker.js", "/offline/", "/offline/copy/"


@dataclass(frozen=True)
class Fetch:
    address: str
    # Headers and body, as they were sent.
    size: int


class Visitor:
    """She has a browser's cache, empty at first. Whatever is in doubt, she fetches."""

    def __init__(self, host: str, cookie: str) -> None:
        self._host, self._cookie = host, cookie
        self._cache: dict[str, tuple[HTTPMessage, str]] = {}
        self._fetched: list[Fetch] = []

    def open(self, address: str) -> list[Fetch]:
        """The page with its styles, scripts, fonts and icons."""
        self._fetched = []
        page = self._get(address)
        wanted = list(dict.fromkeys(map(unescape, NAMED.findall(page))))
        for each in wanted:
            names = _needed_by(each, self._get(each), page)
            wanted += sorted({urljoin(each, name) for name in names} - set(wanted))
        return self._fetched

    def install_worker(self) -> list[Fetch]:
        self._fetched = []
        if not (shell := SHELL.match(self._get(WORKER))):
            raise RuntimeError("The worker does not list its files.")
        for each in (READER, *json.loads(shell[1])["files"]):
            self._get(each, ask_anyway=True)
        return self._fetched

    def check_worker(self) -> list[Fetch]:
        """A browser asks whether it has changed, after each page."""
        self._fetched = []
        self._get(WORKER)
        return self._fetched

    def renew_copy(self) -> list[Fetch]:
        self._fetched = []
        self._get(COPY)
        return self._fetched

    def _get(self, address: str, *, ask_anyway: bool = False) -> str:
        headers = {"Accept-Encoding": "gzip", "Cookie": self._cookie}
        if kept := self._cache.get(address):
            if FRESH.search(kept[0].get("Cache-Control", "")) and not ask_anyway:
                return kept[1]
            if tag := kept[0]["ETag"]:
                headers["If-None-Match"] = tag
        with closing(HTTPConnection(self._host, timeout=120)) as connection:
            connection.request("GET", address, headers=headers)
            reply = connection.getresponse()
            body = reply.read()
        lines = [f"HTTP/1.1 {reply.status} {reply.reason}", *map(": ".join, reply.getheaders()), ""]
        self._fetched.append(Fetch(address, sum(len(each) + 2 for each in lines) + len(body)))
        if kept and reply.status == 304:
            return kept[1]
        if reply.status != 200:
            raise RuntimeError(f"{address} answered {reply.status}.")
        body = gzip.decompress(body) if reply.headers["Content-Encoding"] == "gzip" else body
        self._cache[address] = reply.headers, body.decode(errors="replace")
        return self._cache[address][1]


def _needed_by(address: str, text: str, page: str) -> list[str]:
    path = address.partition("?")[0]
    if path.endswith(".css"):
        return [font for font, rest in FACE.findall(text) if _draws_some_of(rest, page)]
    if path.endswith("manifest.json"):
        # One icon, to judge whether the site can be installed. The others wait until it is.
        return [json.loads(text)["icons"][0]["src"]]
    return IMPORTED.findall(text) if path.endswith(".js") else []


def _draws_some_of(face: str, page: str) -> bool:
    ranges = [range(int(low, 16), int(high, 16) + 1) for low, high in RANGE.findall(face)]
    return not ranges or any(ord(letter) in each for letter in set(page) for each in ranges)
