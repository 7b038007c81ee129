"""A client that reads a stream as a browser does."""

import re
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.chronicle.push.toy import STREAM
from tests.support.waiting import PATIENCE


def parse(body):
    """Each event's name and data, by the rules of the HTML standard."""
    name, data = "message", []
    for line in re.split(r"\r\n|\r|\n", body.decode())[:-1]:
        field, _, value = line.partition(":")
        if field == "event":
            name = value.removeprefix(" ")
        elif field == "data":
            data.append(value.removeprefix(" "))
        elif not line:
            if data:
                yield name, "\n".join(data)
            name, data = "message", []


class Reader:
    def __init__(self, url, session, path=STREAM):
        self.connection = HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)
        headers = {"Accept": "text/event-stream", "Accept-Encoding": "gzip"}
        self.connection.request("GET", path, headers=headers | {"Cookie": f"sessionid={session}"})
        self._response = None

    @property
    def response(self):
        self._response = self._response or self.connection.getresponse()
        return self._response

    def event(self):
        """The next event, or None once the stream has ended."""
        assert self.response.status == 200
        block = b""
        while not block.endswith(b"\n\n"):
            if not (line := self.response.readline()):
                return None
            block += line
        (event,) = parse(block)
        return event

    def html(self):
        while event := self.event():
            if event[0] == "snapshot":
                return event[1]
        return None

    def is_live(self):
        """Reads the opening snapshot. Only a stream that will hear of changes goes on."""
        assert self.event()[0] == "snapshot"
        return self.event() is not None

    def close(self):
        self.connection.close()
