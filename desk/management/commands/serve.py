import ipaddress
import socket
from contextlib import nullcontext, suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.management.color import supports_color
from django.db import connection

from chronicle.accounts import first
from chronicle.hosting import hall
from chronicle.hosting.command import LedgerCommand, between
from chronicle.hosting.poster import poster
from chronicle.push.server import Server
from desk.demo.build import build_demo, is_built
from desk.ticker import ticking


class Command(LedgerCommand):
    help = "Serve Nightledger, with debug off."
    # They load every view, which the first visitor would otherwise wait for.
    requires_system_checks = "__all__"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in phones on the same network."
        )
        parser.add_argument("--port", type=between(0, 65535), default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with _listen(host, port) as listener:
            address = _admit(host, listener)
            if settings.DEMO and not is_built():
                self._say("Building the demo. This happens once.")
                build_demo()
            self._say(f"Nightledger is at {address}/ with its data in {settings.DATA_FOLDER}")
            if not settings.DEMO and first.is_wanted():
                self._say(f"Make the first storyteller with this link: {address}{first.link()}")
            self._tell_the_hall(listener)
            connection.close()
            with nullcontext() if settings.REDIS_URL else ticking(), suppress(KeyboardInterrupt):
                Server().run([listener])

    @property
    def _encoding(self) -> str:
        return getattr(self.stdout, "encoding", None) or "utf-8"

    def _tell_the_hall(self, listener: socket.socket) -> None:
        bound, port = listener.getsockname()[:2]
        hall.listening = bound, port
        ways = hall.ways_in()
        if ipaddress.ip_address(bound).is_loopback or (settings.SITE_URL and not ways):
            return
        self._say("\n".join(poster(ways, encoding=self._encoding, colour=supports_color())))

    def _say(self, line: str) -> None:
        # A folder or an interface may have a name that the terminal cannot spell.
        self.stdout.write(line.encode(self._encoding, "replace").decode(self._encoding))
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise CommandError(
            f"Cannot listen on {host}:{port}: {cause}. Choose another --host or --port."
        ) from error
    # asyncio sets this only on sockets that it makes. Without it, each reply on a kept-alive
    # connection waits 40 ms for the client's delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _admit(host: str, listener: socket.socket) -> str:
    """Accept the names by which this listener will be reached, and return its address."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    bound, port = listener.getsockname()[:2]
    everywhere = ipaddress.ip_address(bound).is_unspecified
    name = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    # On a hall's network, phones use whatever address the laptop was given. No mail is sent
    # without NIGHTLEDGER_URL, so a forged Host header has no link to poison.
    settings.ALLOWED_HOSTS.append("*" if everywhere else name)
    return f"http://{name}:{port}"
