"""The address and the QR code for phones on the hall's network."""

import re

import ifaddr
import pytest
import segno

from chronicle.hosting import hall
from chronicle.hosting.hall import Way
from chronicle.hosting.poster import NO_NETWORK, poster
from chronicle.web.codes import code_for
from tests.hosting.visitor import Visitor

HALL = Way("http://192.168.1.20:8000", "wlan0")


@pytest.fixture
def laptop(monkeypatch):
    def with_interfaces(bound="0.0.0.0", **named):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, 24, name)])
            for name, ip in {"lo": "127.0.0.1", "lo6": "::1", **named}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(hall, "listening", (bound, 8000))

    return with_interfaces


def test_wifi_comes_first_and_containers_and_tunnels_last(laptop):
    laptop(
        docker0="172.17.0.1",
        tun0="192.168.200.2",
        eth1="169.254.3.4",
        eth0="192.168.0.9",
        wlan0="10.0.0.7",
        eth2="fd00::5",
    )
    assert [way.interface for way in hall.ways_in()] == ["wlan0", "eth0", "eth1", "tun0", "docker0"]


@pytest.mark.parametrize(
    ("bound", "urls"),
    [
        ("::", ["http://[fd00::5]:8000"]),
        ("10.0.0.7", ["http://10.0.0.7:8000"]),
        ("127.0.0.1", []),
    ],
)
def test_only_addresses_that_the_server_listens_on_are_offered(laptop, bound, urls):
    laptop(bound, wlan0="192.168.1.20", eth0="fd00::5", eth1="fe80::1", eth2="10.0.0.7")
    assert [way.url for way in hall.ways_in()] == urls


def test_a_configured_address_is_the_only_one(laptop, settings):
    laptop(wlan0="192.168.1.20")
    settings.SITE_URL = "https://ledger.example.org"
    said = poster(hall.ways_in(), encoding="utf-8", colour=False)
    assert said[0].endswith(" https://ledger.example.org/")
    assert not [line for line in said if "192.168" in line or "plain HTTP" in line]


def test_with_no_network_or_no_way_to_read_it_the_poster_says_so(laptop, monkeypatch):
    def refuse():
        raise PermissionError

    laptop()
    assert poster(hall.ways_in(), encoding="utf-8", colour=False) == [NO_NETWORK]
    monkeypatch.setattr(ifaddr, "get_adapters", refuse)
    assert hall.ways_in() == []


@pytest.mark.parametrize("colour", [False, True])
@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp1252"])
def test_the_code_spells_the_first_address_in_any_terminal(encoding, colour):
    other = Way("http://10.0.0.7:8000", "eth0")
    first, *drawn, second, _ = poster([HALL, other], encoding=encoding, colour=colour)

    assert HALL.url in first and other.url in second
    "".join(drawn).encode(encoding)
    drawn = [re.sub(r"\033\[\d+(;\d+)?m", "", row.replace("\033[107m  ", "##")) for row in drawn]
    if encoding == "utf-8":
        dark = [[cell not in lit for cell in row] for row in drawn for lit in ("█▀", "█▄")][:-1]
    else:
        dark = [[cell == " " for cell in row[::2]] for row in drawn]
    wanted = segno.make(f"{HALL.url}/", error="m", micro=False).matrix_iter()
    assert dark == [[bool(bit) for bit in row] for row in wanted]


@pytest.mark.parametrize(
    ("host", "link"),
    [
        ("127.0.0.1:8000", HALL.url),
        ("localhost:8000", HALL.url),
        ("0.0.0.0:8000", HALL.url),
        ("10.0.0.7:8000", "http://10.0.0.7:8000"),
    ],
)
def test_a_code_drawn_on_the_laptop_carries_the_halls_address(laptop, rf, settings, host, link):
    laptop(wlan0="192.168.1.20", eth0="10.0.0.7")
    settings.ALLOWED_HOSTS = ["*"]
    code = code_for(rf.get("/", HTTP_HOST=host), "/c/canyon/", "A code")
    assert (code.link, code.local) == (f"{link}/c/canyon/", False)


def test_with_no_network_a_code_is_known_to_be_local(laptop, rf):
    laptop()
    code = code_for(rf.get("/", HTTP_HOST="localhost:8000"), "/", "A code")
    assert (code.link, code.local) == ("http://localhost:8000/", True)


def test_serving_everywhere_keeps_its_first_line_and_then_speaks_to_the_hall(demo):
    with demo.serving("--demo", "--host", "0.0.0.0", PYTHONIOENCODING="ascii") as server:
        assert Visitor(server).open("/healthz").status == 200

        first, second, *_ = server.output.splitlines()

        assert first.startswith("Nightledger is at http://127.0.0.1:")
        port = server.address.rpartition(":")[2]
        assert second == NO_NETWORK or (f":{port}/" in second and "####" in server.output)
