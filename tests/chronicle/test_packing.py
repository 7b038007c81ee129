import gzip
import re
from http.client import HTTPConnection

from django.conf import settings
from django.template import Engine, Origin

from benchmarks.visiting import Visitor
from chronicle.web.pinning import Loader, digest
from tests.support.serving import asgi_server  # noqa: F401


def fetch(server, name, **headers):
    connection = HTTPConnection(server.url.removeprefix("http://"))
    named = {key.replace("_", "-"): value for key, value in headers.items()}
    connection.request("GET", f"/static/{name}", headers=named)
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response, body


def test_static_text_is_gzipped_for_whoever_accepts_it(asgi_server):  # noqa: F811
    drawings = (settings.STATICFILES_DIRS[0] / "tarot.svg").read_bytes()
    packed, body = fetch(asgi_server, "tarot.svg", accept_encoding="br, gzip")

    assert gzip.decompress(body) == drawings and len(body) < len(drawings) / 2
    assert packed.headers["Content-Encoding"] == "gzip"
    assert packed.headers["Vary"] == "Accept-Encoding"
    assert fetch(asgi_server, "tarot.svg")[1] == drawings
    assert fetch(asgi_server, "tarot.svg", accept_encoding="gzip;q=0")[1] == drawings

    tag = packed.headers["ETag"]
    again, body = fetch(asgi_server, "tarot.svg", accept_encoding="gzip", if_none_match=tag)
    assert (again.status, body) == (304, b"")
    part, body = fetch(asgi_server, "tarot.svg", accept_encoding="gzip", range="bytes=0-9")
    assert (part.status, body) == (206, drawings[:10])


def test_only_a_pinned_style_or_script_is_kept_without_asking(asgi_server):  # noqa: F811
    def keeps(name, **headers):
        return fetch(asgi_server, name, **headers)[0].headers["Cache-Control"]

    pin = digest((settings.STATICFILES_DIRS[0] / "css/base.css").read_bytes())
    assert "immutable" in keeps(f"css/base.css?v={pin}", accept_encoding="gzip")
    assert "immutable" in keeps(f"css/base.css?v={pin}", if_none_match=f'"{pin}"')
    assert keeps("css/base.css?v=0123456789ab") == keeps("css/base.css") == "no-cache"
    assert fetch(asgi_server, "css/base.css")[0].headers["ETag"] == f'"{pin}"'
    assert fetch(asgi_server, f"css/gone.css?v={pin}")[0].status == 404


def test_every_style_and_script_that_a_template_links_is_pinned():
    folder = settings.TEMPLATES[0]["DIRS"][0]
    loader = Loader(Engine(dirs=[folder]))
    sources = "".join(loader.get_contents(Origin(str(each))) for each in folder.rglob("*.html"))
    linked = re.findall(r'/static/[^"\s]+\.(?:css|js)\b[^"\s]*(?=")', sources)
    assert len(linked) > 100
    assert [each for each in linked if "?v=" not in each] == []


def test_a_first_visit_to_her_sheet_is_light_and_a_second_asks_only_for_it(asgi_server, game):  # noqa: F811
    sheet = game.player.url("sheet", game.character(player=game.player).pk)
    session = game.client(game.player).session.session_key
    visitor = Visitor(asgi_server.url.removeprefix("http://"), f"sessionid={session}")

    first = visitor.open(sheet) + visitor.install_worker() + visitor.renew_copy()

    assert {"woff2", "css", "js"} < {each.address.split("?")[0].split(".")[-1] for each in first}
    assert sum(each.size for each in first) <= 150_000
    assert [each.address for each in visitor.open(sheet)] == [sheet]
