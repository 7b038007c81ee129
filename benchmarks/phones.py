"""Many open streams, read as cheaply as can be: the client shares the server's processors."""

import selectors
import socket
from collections.abc import Sequence

from benchmarks.serving import HOST, PATIENCE_SECONDS

SNAPSHOT, END = b"event: snapshot\n", b"\n\n"


class Phones:
    def __init__(self, port: int, path: str, cookies: Sequence[str]) -> None:
        self._selector = selectors.DefaultSelector()
        self._unread: dict[socket.socket, bytes] = {}
        # The last snapshot that each was sent.
        self.shown: dict[socket.socket, bytes] = {}
        for cookie in cookies:
            phone = socket.create_connection((HOST, port), timeout=PATIENCE_SECONDS)
            phone.sendall(
                f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\nAccept: text/event-stream\r\n"
                f"Cookie: {cookie}\r\n\r\n".encode()
            )
            phone.setblocking(False)
            self._selector.register(phone, selectors.EVENT_READ, phone)
            self._unread[phone] = b""

    def await_snapshots(self) -> None:
        """Until every phone has the whole of a page that differs from the one that it showed."""
        waiting = set(self._unread)
        while waiting:
            if not (ready := self._selector.select(PATIENCE_SECONDS)):
                raise RuntimeError(f"{len(waiting)} streams were sent nothing new.")
            waiting -= {key.data for key, _ in ready if self._read(key.data)}

    def close(self) -> None:
        self._selector.close()
        for phone in self._unread:
            phone.close()

    def _read(self, phone: socket.socket) -> bool:
        if not (piece := phone.recv(2**17)):
            raise RuntimeError(f"A stream ended, after {self._unread[phone][:80]!r}.")
        unread = self._unread[phone] = self._unread[phone] + piece
        if (start := unread.find(SNAPSHOT)) < 0 or (end := unread.find(END, start)) < 0:
            return False
        is_new = self.shown.get(phone) != unread[start:end]
        self.shown[phone], self._unread[phone] = unread[start:end], unread[end:]
        return is_new
