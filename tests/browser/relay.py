"""A loopback relay between a phone and the test's server, whose signal can fail.

Playwright's own offline switch cannot make a request hang, or fail halfway.
"""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

UNAVAILABLE = b"HTTP/1.1 503 Unavailable\r\nConnection: close\r\nContent-Length: 4\r\n\r\nDown"


class Signal(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server_url):
        super().__init__(("127.0.0.1", 0), Relay)
        self.target = "localhost", urlsplit(server_url).port
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.dead, self.down, self.held, self.asked = False, False, None, []
        self.free = threading.Event()

    @contextmanager
    def gone(self):
        """Every request is cut off."""
        self.dead = True
        yield
        self.dead = False

    @contextmanager
    def unavailable(self):
        """Every request gets the answer of a proxy with no server behind it."""
        self.down = True
        yield
        self.down = False

    @contextmanager
    def hanging(self, path="/"):
        """Requests at or below `path` go unanswered, until the block ends."""
        self.free.clear()
        self.held = f"GET {path}".encode()
        try:
            yield
        finally:
            self.held = None
            self.free.set()


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        signal, phone = self.server, self.request
        with suppress(OSError), socket.create_connection(signal.target) as server:
            while True:
                ready = select.select([phone, server], [], [])[0][0]
                if not (data := ready.recv(65536)) or signal.dead:
                    return None
                if ready is phone and signal.down:
                    return phone.sendall(UNAVAILABLE)
                if ready is phone and data.startswith((b"GET ", b"POST ")):
                    signal.asked.append(data.partition(b" HTTP/")[0].decode())
                    if signal.held and data.startswith(signal.held):
                        signal.free.wait()
                (server if ready is phone else phone).sendall(data)


@contextmanager
def signal_to(server_url):
    with Signal(server_url) as signal:
        threading.Thread(target=signal.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield signal
        finally:
            signal.dead = True
            signal.shutdown()
