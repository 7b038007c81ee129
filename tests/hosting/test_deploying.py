import json
import re

import pytest

from tests.hosting import compose
from tests.hosting.installation import ROOT

SITE = "https://ledger.example.org"
VISITS = """
import json
from django.core.management import call_command
from django.test import Client

def visit(path, **headers):
    reply = Client().get(path, headers={"host": "localhost", **headers})
    return {"status": reply.status_code, **reply.headers}

print(json.dumps({
    "unsaid": visit("/nowhere/"),
    "https": visit("/nowhere/", x_forwarded_proto="https"),
    "http": visit("/nowhere/", x_forwarded_proto="http"),
    "health": visit("/healthz", x_forwarded_proto="http"),
}))
"""


def visits(installation, **variables):
    return json.loads(installation.run("shell", "-v0", "--command", VISITS, **variables))


@pytest.mark.parametrize(("subdomains", "silenced"), [("", 2), ("1", 0)])
def test_the_deployment_check_is_clean_when_hosted(empty, subdomains, silenced):
    hosted = {"NIGHTLEDGER_URL": SITE, "NIGHTLEDGER_HSTS_SUBDOMAINS": subdomains}

    said = empty.run("check", "--deploy", "--fail-level=WARNING", **compose.defaults() | hosted)

    assert said == f"System check identified no issues ({silenced} silenced).\n"


def test_a_hosted_site_redirects_only_when_the_proxy_says_that_she_came_by_http(empty):
    seen = visits(empty, NIGHTLEDGER_URL=SITE)

    assert (seen["http"]["status"], seen["http"]["Location"]) == (301, f"{SITE}/nowhere/")
    assert seen["https"]["status"] == seen["unsaid"]["status"] == 404
    assert seen["https"]["Strict-Transport-Security"] == "max-age=31536000"
    assert seen["health"]["status"] == 200


def test_a_laptop_on_plain_http_is_never_sent_to_https(empty):
    seen = visits(empty, NIGHTLEDGER_URL="http://192.168.1.20:8000")

    assert [each["status"] for each in seen.values()] == [404, 404, 404, 200]
    assert not any("Strict-Transport-Security" in each for each in seen.values())


def test_a_page_may_run_and_load_only_this_sites_own_files(client, db):
    reply = client.get("/accounts/login/")

    policy = dict(each.split(" ", 1) for each in reply["Content-Security-Policy"].split("; "))
    assert policy == {
        "default-src": "'self'",
        "base-uri": "'none'",
        "form-action": "'self'",
        "frame-ancestors": "'none'",
        "object-src": "'none'",
    }
    assert reply["X-Frame-Options"] == "DENY"


def test_every_service_has_a_health_check_and_no_secret_has_a_default():
    assert set(compose.services()) == {"web", "worker", "beat", "https", "postgres", "redis"}
    assert all(compose.health_check(service) for service in compose.services())
    assert "${NIGHTLEDGER_SECRET_KEY:?" in compose.FILE and "${POSTGRES_PASSWORD:?" in compose.FILE
    assert compose.defaults()["DISCORD_CLIENT_SECRET"] == ""


def test_compose_passes_on_every_variable_that_a_host_may_set():
    read = set(re.findall(r'env\.\w+\(\s*"(\w+)"', (ROOT / "chronicle/settings.py").read_text()))

    left_out = {name for name in read if f"\n    {name}: " not in compose.FILE}

    assert left_out == {"DJANGO_SETTINGS_MODULE", "NIGHTLEDGER_DATA", "NIGHTLEDGER_DEMO"}
