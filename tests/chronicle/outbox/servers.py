"""A mail server and a stand-in for Discord, both on the loopback."""

import asyncio
import json
import socket
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from aiosmtpd.smtp import SMTP

from chronicle import clock
from tests.support.waiting import PATIENCE

SITE = "https://ledger.example.org"
HOOK_ID, TOKEN = "1" * 18, "zqtokenqz-" + "t_" * 29
ADDRESS = f"https://discord.com/api/webhooks/{HOOK_ID}/{TOKEN}"


class MailServer:
    """Its port is bound from the start, and refuses connections until `start`."""

    def __init__(self):
        self.socket = socket.socket()
        self.socket.bind(("127.0.0.1", 0))
        self.port = self.socket.getsockname()[1]
        self.loop = asyncio.new_event_loop()
        self.thread = Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        self.server = None
        self.mail, self.raw = [], []
        # What to answer in place of 250, by address or for the sender or the data.
        self.answers = {}
        self.reached, self.go = Event(), Event()
        self.go.set()

    def start(self):
        listening = self.loop.create_server(
            lambda: SMTP(self, hostname="localhost", loop=self.loop), sock=self.socket
        )
        self.server = asyncio.run_coroutine_threadsafe(listening, self.loop).result(PATIENCE)

    def close(self):
        self.go.set()
        asyncio.run_coroutine_threadsafe(self._wind_up(), self.loop).result(PATIENCE)
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join(PATIENCE)
        self.loop.close()
        self.socket.close()

    async def _wind_up(self):
        if self.server:
            self.server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def handle_MAIL(self, server, session, envelope, address, options):
        if "sender" not in self.answers:
            envelope.mail_from = address
        return self.answers.get("sender", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.answers:
            envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.reached.set()
        while not self.go.is_set():
            await asyncio.sleep(0.01)
        if "data" in self.answers:
            return self.answers["data"]
        message = message_from_bytes(envelope.content, policy=policy.default)
        message.recipients = envelope.rcpt_tos
        message.text = message.get_content().replace("\r\n", "\n")
        self.raw.append(envelope.content)
        self.mail.append(message)
        return "250 OK"


class Discord(ThreadingHTTPServer):
    """Keeps Discord's limits, by the application's clock. `script` overrides the next replies."""

    BUCKET, WINDOW = 5, 2

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Webhooks)
        self.base = f"http://127.0.0.1:{self.server_port}/api/v10"
        self.hooks = {HOOK_ID: TOKEN}
        self.posts, self.statuses, self.script, self.buckets = [], [], [], {}
        self.now = clock.now

    @property
    def said(self):
        return [post["content"] for post in self.posts]

    def answer(self, path, headers, body):
        if self.script:
            return self.script.pop(0)
        if not headers.get("User-Agent", "").startswith("DiscordBot ("):
            return 403, {"code": 40333}, {}
        route, _, query = path.partition("?")
        hook, _, token = route.removeprefix("/api/v10/webhooks/").partition("/")
        if hook not in self.hooks:
            return 404, {"code": 10015, "message": f"Unknown {path}"}, {}
        if token != self.hooks[hook]:
            return 401, {"code": 50027}, {}
        now = self.now().timestamp()
        ends, used = self.buckets.get(hook, (0, 0))
        ends, used = (ends, used + 1) if now < ends else (now + self.WINDOW, 1)
        self.buckets[hook] = ends, used
        limits = {
            "X-RateLimit-Remaining": max(self.BUCKET - used, 0),
            "X-RateLimit-Reset-After": f"{ends - now:.3f}",
        }
        if used > self.BUCKET:
            return 429, {"retry_after": ends - now, "global": False}, limits
        message = json.loads(body)
        fits = 0 < len(message["content"].strip()) <= 2000
        if not fits or headers["Content-Type"] != "application/json":
            return 400, {"code": 50035}, limits
        self.posts.append(message | {"hook": hook, "query": query})
        return 200, {"id": "1"}, limits


class _Webhooks(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = self.rfile.read(int(self.headers["Content-Length"]))
        status, body, headers = self.server.answer(self.path, self.headers, sent)
        self.server.statuses.append(status)
        if not status:
            return
        raw = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(raw)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(raw)

    def log_message(self, *args):
        pass


@contextmanager
def mail_server(settings):
    server = MailServer()
    settings.MAIL_IS_SET_UP, settings.SITE_URL = True, SITE
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.EMAIL_TIMEOUT = PATIENCE
    try:
        yield server
    finally:
        server.close()


@contextmanager
def stand_in(settings):
    with Discord() as server:
        settings.DISCORD_API = server.base
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
