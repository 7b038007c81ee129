import csv
import io
import re
import signal
import socket
import stat

from desk.management.commands.serve import _listen
from tests.hosting.installation import ROOT, Installation
from tests.hosting.visitor import Visitor
from tests.support.game import PASSWORD
from tests.support.waiting import PATIENCE, until

FIRST_LINK = r"http://\S+/accounts/first/\S+"
REAL_ACCOUNT = "from chronicle.models import User; User.objects.create_user('mara')"


def test_the_first_storytellers_link_is_printed_once_and_works_once(empty):
    with empty.serving() as server:
        link = server.says(FIRST_LINK)[0]
        account = {"name": "Mara", "username": "mara", "password1": PASSWORD, "password2": PASSWORD}
        arrived = Visitor(server).send(link, **account)

        assert server.address.startswith("http://127.0.0.1:")
        assert (arrived.status, arrived.path) == (200, "/new/")
        assert Visitor(server).open(link).status == 410
        assert re.findall(FIRST_LINK, server.output) == [link]

    with empty.serving() as server:
        arrived = Visitor(server).send("/accounts/login/", login="mara", password=PASSWORD)

        assert arrived.status == 200
        assert arrived.path != "/accounts/login/"
        assert not re.search(FIRST_LINK, server.output)


def test_static_files_and_the_audits_csv_arrive_over_http(demo):
    with demo.serving("--demo") as server:
        auditor = Visitor(server)
        auditor.enter_demo("auditor")
        named = re.findall(r'(?:href|src)="(/static/[^"#]+)', auditor.open("/c/penance/").text)

        assert any("htmx" in path for path in named)
        assert {auditor.open(path).status for path in named} == {200}
        style = auditor.open("/static/css/base.css")
        assert style.body == (ROOT / "static/css/base.css").read_bytes()
        assert style.headers.get_content_type() == "text/css"
        assert auditor.open("/healthz").text == "ok\n"
        assert "DEBUG" not in auditor.open("/nowhere/").text

        download = auditor.open("/c/penance/audit/lines.csv")

        rows = list(csv.DictReader(io.StringIO(download.body.decode("utf-8-sig"))))
        assert download.headers.get_content_type() == "text/csv"
        assert {"Settled 1 March 1994", "Settled 2 March 1994"} <= {row["act"] for row in rows}
        assert server.output.count("\n") == 1


def test_without_the_demo_flag_there_is_no_one_click_sign_in(demo):
    with demo.serving() as server:
        visitor = Visitor(server)

        assert "/demo/" not in visitor.open("/accounts/login/").text
        assert visitor.enter_demo("storyteller").status == 404
        assert visitor.open("/c/penance/").path == "/accounts/login/"


def test_the_demo_stays_out_of_an_installation_with_real_accounts(empty):
    empty.run("audit")
    empty.run("shell", "--command", REAL_ACCOUNT)

    assert "real accounts" in empty.failure("serve", "--demo", "--port", "0")
    assert "real accounts" in empty.failure("demo")
    assert empty.sql("SELECT username FROM chronicle_user") == [("mara",)]


def test_a_port_in_use_is_named(demo):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]

        line = demo.failure("serve", "--port", str(port))

    assert f"127.0.0.1:{port}" in line
    assert "--port" in line


def test_replies_are_not_held_back_to_fill_a_packet():
    with _listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_ctrl_c_stops_the_server_quietly(demo):
    with demo.serving("--demo") as server:
        assert Visitor(server).open("/healthz").status == 200

        server.process.send_signal(signal.SIGINT)

        assert server.process.wait(PATIENCE) == 0
        assert "Traceback" not in server.output


def test_with_no_folder_chosen_the_demo_has_one_of_its_own(tmp_path):
    unset = Installation(tmp_path)
    del unset.variables["NIGHTLEDGER_DATA"]

    unset.run("demo", "--characters", "1", "--nights", "0")

    assert "no chronicles" in unset.run("audit")
    assert "penance" in unset.run("audit", "--demo")
    folders = {found.parent.name for found in tmp_path.rglob("nightledger.sqlite3")}
    assert folders == {"nightledger", "nightledger-demo"}


def test_each_installation_keeps_a_secret_key_of_its_own(tmp_path):
    def key(name):
        show = "from django.conf import settings; print(settings.SECRET_KEY)"
        return Installation(tmp_path / name).run("shell", "--verbosity=0", "--command", show)

    one = key("one")

    assert len(one) > 50
    assert key("one") == one != key("other")
    assert stat.S_IMODE((tmp_path / "one/data/secret-key").stat().st_mode) == 0o600


def test_after_three_due_nights_down_the_next_start_settles_all_three_in_order(demo):
    demo.fall_behind("penance", 3)

    # So long a tick that only the one at the start can have done it.
    with demo.serving(NIGHTLEDGER_TICK="3600"):
        until(lambda: demo.night("penance") == "1994-03-06")

    assert demo.turns("penance")[2:] == [(f"1994-03-0{day}", "schedule") for day in (3, 4, 5)]
    assert "agree" in demo.run("audit", "penance")


def test_a_night_that_falls_due_while_serving_turns_at_the_next_tick(demo):
    with demo.serving(NIGHTLEDGER_TICK="0.2") as server:
        assert Visitor(server).open("/healthz").status == 200

        demo.fall_behind("penance", 1)

        until(lambda: demo.night("penance") == "1994-03-04")
    assert demo.turns("penance")[2:] == [("1994-03-03", "schedule")]
