"""An authenticator app, and a Discord on this machine. This is also the URLconf that routes it."""

import base64
import hmac
import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from django.urls import include, path

from chronicle import urls
from chronicle.accounts.urls import with_discord

urlpatterns = [*urls.urlpatterns, path("accounts/", include(with_discord))]

SECRET = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"


def app_code(secret=SECRET):
    """RFC 6238."""
    digest = hmac.digest(base64.b32decode(secret), (int(time.time()) // 30).to_bytes(8), "sha1")
    start = digest[-1] % 16
    return f"{int.from_bytes(digest[start : start + 4]) % 2**31 % 10**6:06}"


def signed_in_as(client):
    return int(client.session.get("_auth_user_id", 0))


class Discord(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        if address.path == "/me":
            known = self.headers["Authorization"] == "Bearer token"
            return self.answer(self.server.profile if known else {})
        asked = dict(parse_qsl(address.query))
        back = f"{asked['redirect_uri']}?{urlencode({'code': 'good', 'state': asked['state']})}"
        self.send_response(302)
        self.send_header("Location", back)
        return self.end_headers()

    def do_POST(self):
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        good = (sent["code"], sent["client_secret"]) == ("good", "hush")
        self.answer({"access_token": "token"} if good else {"error": "invalid_grant"})

    def answer(self, body):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@contextmanager
def mock_discord(settings, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Discord) as server:
        server.profile = {"id": "80351110224678912", "username": "nelly", "global_name": "Nell"}
        here = f"http://127.0.0.1:{server.server_port}"
        for name, end in (("authorize", "ask"), ("access_token", "token"), ("profile", "me")):
            monkeypatch.setattr(DiscordOAuth2Adapter, f"{name}_url", f"{here}/{end}")
        app = {"APPS": [{"client_id": "1", "secret": "hush"}]}
        settings.SOCIALACCOUNT_PROVIDERS = {
            "discord": settings.SOCIALACCOUNT_PROVIDERS["discord"] | app
        }
        settings.DISCORD_SIGN_IN, settings.ROOT_URLCONF = True, __name__
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
