"""The tracker through the test client: who may do what, and what is typed."""

import re
from html import unescape
from urllib.parse import urlencode

import pytest
import segno

from combat.fights.engines import engine_of
from combat.fights.models import Fight
from combat.tracker.rules.engine import SHARED
from sheets.coteries.services import form_coterie
from sheets.models import State
from sheets.states.services import set_state
from tests.guards.house import MARKUP, TAG, undone
from tests.support.fights import Ring, brawler, post_raw
from tests.support.filling import fill, said, words
from tests.support.game import fresh, post

PAGES = ("fight", "fight_log", "fight_screen", "fight_stream")


@pytest.fixture
def narrator(live_game):
    return live_game.client(live_game.narrator)


def names(ring):
    return [each.who.name for each in ring.scene.present]


def test_a_narrator_starts_a_scene_with_or_without_a_name(live_game, narrator):
    for typed, name in (("  The  yard ", "The yard"), ("", "A fight")):
        page = fill(narrator, live_game.url("fights"), name=typed)
        assert page.context["fight"].name == name
    for junk in ("a\0b", "x" * 81):
        assert fill(narrator, live_game.url("fights"), name=junk).context["form"].errors


def test_she_adds_by_name_and_by_coterie(live_game, narrator, ada):
    coterie = form_coterie(live_game.storyteller, "The Watch")
    *_, gone = (brawler(live_game, n, None, coterie_id=coterie.pk) for n in ("Dee", "Cy", "Eve"))
    set_state(live_game.storyteller, gone, State.RETIRED, seen=gone.state, reason="Left")
    ring = Ring(live_game)

    def add(**fields):
        return ring.send(narrator, {"do": "Enter", **fields})["refusal"]

    assert not add(name=" cy ", hidden="1")
    assert not add(name="Ada", coterie=coterie.pk)
    assert [(str(each), each.hidden) for each in ring.scene.fighters] == [
        ("Cy", True),
        ("Ada", False),
        ("Dee", False),
    ]
    assert "already in this scene" in add(coterie=coterie.pk)
    assert "Nobody in play" in add(name="Eve")
    assert "choose a coterie" in add()
    ring.do("Leave", fighter=ada)
    assert not add(name="Ada") and names(ring) == ["Cy", "Ada", "Dee"]


def dark_modules(svg):
    """The squares that the drawing's strokes cover."""
    path = re.search(r'<path class="qrline"[^>]* d="([^"]*)"', svg)[1]
    x, y, dark = 0, 0, set()
    for op, a, b in re.findall(r"([Mmh])(-?[\d.]+)(?: (-?[\d.]+))?", path):
        if op == "h":
            dark |= {(int(x) + n, int(y)) for n in range(int(a))}
        x, y = (float(a), float(b)) if op == "M" else (x + float(a), y + float(b or 0))
    return dark


def test_a_player_joins_by_the_link_that_the_qr_code_draws(ring, narrator, bea):
    game = ring.game
    cy = brawler(game, "Cy", game.member("late"))
    client, page = game.client(cy.player), narrator.get(ring.url()).text
    link = unescape(re.search(r'href="(http://testserver/[^"]*/join/[^"]*)"', page)[1])
    rows = segno.make(link, error="m", micro=False).matrix_iter(border=4)
    wanted = {(x, y) for y, row in enumerate(rows) for x, dark in enumerate(row) if dark}
    assert dark_modules(page) == dark_modules(narrator.get(ring.url("fight_screen")).text) == wanted

    assert client.get(ring.url()).status_code == 404
    assert "Ada" not in words(client.get(link))
    assert said(post(client, link, {"character": bea.pk})) == ["Choose one of your own characters."]
    assert fill(client, link).redirect_chain == [(ring.url(), 302)]
    assert names(ring) == ["Ada", "Bea", "Cy"]
    assert client.get(link).url == ring.url()
    assert "You are in a scene: The yard" in words(client.get(game.url("home")))
    assert not [name for name in PAGES if ring.fight.code in client.get(ring.url(name)).text]


def test_nobody_joins_a_scene_that_has_ended(ring):
    cy = brawler(ring.game, "Cy", ring.game.member("late"))
    client, link = ring.game.client(cy.player), ring.game.url("join_fight", ring.fight.code)
    ring.do("End")
    assert "This scene has ended" in words(client.get(link))
    assert said(post(client, link, {"character": cy.pk})) == ["This scene has ended."]


def test_only_staff_and_those_in_it_find_a_fight(ring, ada, game):
    fields, steps = ring.fields("Drain", fighter=ada), ring.steps
    auditor = ring.game.client(ring.game.auditor)
    for name in PAGES:
        assert auditor.get(ring.url(name)).status_code == 200
    assert post(auditor, ring.url(), fields).status_code == 403
    for member in (ring.game.member("bystander"), game.storyteller):
        client = ring.game.client(member)
        assert "The yard" not in client.get(ring.game.url("fights")).text
        for name in PAGES:
            assert client.get(ring.url(name)).status_code == 404
            assert post(client, ring.url(name), fields).status_code == 404
    assert ring.steps == steps


def test_a_player_acts_for_her_own_character_and_no_other(ring, ada, bea):
    client = ring.game.client(ada.player)
    brawler(ring.game, "Cy", None)
    ring.do("Attack", fighter=ada, target=bea, deed="Strike")
    steps = ring.steps
    for fields, refusal in [
        (ring.fields("Pool", fighter=bea, pool="blood", points=-1), "not yours to play"),
        (ring.fields("Show", role="defender", sign="rock"), "not yours to play"),
        (ring.fields("Pool", fighter=ada, pool="blood", points=1), "a narrator gives"),
        (ring.fields("Wound", fighter=bea, kind="lethal"), "Only a narrator"),
        (ring.fields("Thrown", won="attacker"), "Only a narrator"),
        (ring.fields("Enter", name="Cy"), "Only a narrator"),
        (ring.fields("Undo", step=steps[0], latest=steps[0]), "Only a narrator"),
        (ring.fields("ByItself"), "does not know"),
    ]:
        reply = ring.send(client, fields | {"overrule": "I say so"})
        assert refusal in reply["refusal"] and not reply["overrule"]
    assert ring.steps == steps
    assert not ring.send(client, ring.fields("Show", role="attacker", sign="rock"))["refusal"]


def test_a_narrator_is_offered_an_overrule_only_for_a_rule(ring, narrator, ada, bea):
    ring.do("Attack", fighter=ada, target=bea, deed="Strike")
    assert not ring.send(narrator, ring.fields("Settle"))["overrule"]
    award = ring.fields("Award", won="attacker")
    assert ring.send(narrator, award)["overrule"]
    assert not ring.send(narrator, award | {"overrule": "He slipped"})["refusal"]
    auditor = ring.game.client(ring.game.auditor)
    assert "Overruled (He slipped)" in words(auditor.get(ring.url("fight_log")))


def test_a_repeated_key_acts_once(ring, narrator, ada):
    fields = {"with": urlencode(ring.fields("Drain", fighter=ada)), "once": "key"}
    first, second = (ring.send(narrator, fields) for _ in range(2))
    assert first == second and not first["refusal"]
    assert "already been sent" in ring.send(narrator, {"do": "Begin", "once": "key"})["refusal"]
    assert "one-time key" in ring.send(narrator, fields | {"once": ""})["refusal"]
    assert fresh(ada).blood == ada.blood - 1


def test_a_stale_command_is_refused_gently_with_the_true_state(ring, narrator, ada, bea):
    ring.do("Begin")
    stale = [ring.fields("Wound", fighter=ada, kind="lethal"), ring.fields("End")]
    ring.do("Begin")
    ring.do("Attack", fighter=ada, target=bea, deed="Strike")
    stale.append(ring.fields("Thrown", won="defender"))
    ring.do("Thrown", won="attacker")
    ring.do("Again", role="defender", source="willpower")
    steps = ring.steps
    for fields in [*stale, {"do": "Undo", "step": steps[1], "latest": steps[1]}]:
        reply = ring.send(narrator, fields)
        assert "had moved on" in reply["refusal"] and "Round 2" in reply["html"]
    assert ring.steps == steps


def test_the_log_page_undoes_from_any_step(ring, narrator, ada):
    for _ in range(3):
        ring.do("Drain", fighter=ada)
    page = fill(narrator, ring.url("fight_log"), step=ring.steps[1])
    assert "Undid 2 steps." in words(page) and fresh(ada).blood == ada.blood - 1


JUNK = ("a\0b", "a\ud800b", "9" * 5000, "-1")


def test_junk_in_any_field_of_any_command_breaks_nothing(ring, narrator, ada, bea):
    ring.do("Begin")
    ring.do("Attack", fighter=ada, target=bea, deed="Strike")
    usual = ring.fields("", fighter=ada, target=bea, role="attacker", won="attacker", amount=1)
    usual |= {"kind": "lethal", "pool": "blood", "category": "physical", "sign": "rock"}
    usual |= dict.fromkeys(("who", "name", "text", "condition", "label", "power"), "Brawl")
    usual |= dict.fromkeys(("hidden", "rating", "points", "step", "latest"), "1")
    commands = {c.__name__: c for c in (*SHARED, *engine_of(ring.fight).commands)}
    own = {"Enter": ("name", "coterie"), "Undo": ("step", "latest"), "Begin": ("do", "with", "at")}
    own["Award"] = ("overrule",)
    for do, kind in commands.items():
        own.setdefault(do, kind.model_fields.keys() - {"at", "overrule"})
    for do, fields in own.items():
        valid = usual | ring.fields(do, **({"role": "attacker"} if _on_bout(commands, do) else {}))
        for name in fields:
            with undone():
                for junk in JUNK:
                    response = post_raw(narrator, ring.url(), valid | {name: junk})
                    assert response.status_code == 302, (do, name)
                    narrator.cookies.pop("messages", None)


def _on_bout(commands, do):
    return do in commands and "bout" in commands[do].model_fields


def test_a_lone_surrogate_in_the_other_forms_breaks_nothing(ring, narrator, ada):
    game, junk = ring.game, JUNK[1]
    for client, url, fields in [
        (narrator, game.url("fights"), {"name": junk}),
        (narrator, ring.url("fight_log"), {"step": junk, "latest": junk}),
        (game.client(ada.player), game.url("join_fight", ring.fight.code), {"character": junk}),
    ]:
        assert post_raw(client, url, fields).status_code in (200, 302)
    assert Fight.objects.latest("pk").name == "a+2AA-b"  # read as UTF-8, like every form


@pytest.mark.parametrize("name", ["challenger", "overrule"])
def test_a_lone_surrogate_in_a_single_challenge_breaks_nothing(live_game, narrator, ada, name):
    fields = {"challenger": "Ada", "deed": "mental", "reach": "near", name: JUNK[1]}
    assert post_raw(narrator, live_game.url("lone_challenge"), fields).status_code in (200, 302)


def test_what_anyone_types_stays_text(live_game, narrator):
    ada = brawler(live_game, f"Ada{MARKUP}", traits={("physical", f"Odd{MARKUP}"): 4})
    bea = brawler(live_game, "Bea", live_game.member("other"))
    form_coterie(live_game.storyteller, MARKUP)
    ring = Ring(live_game, ada, bea, name=MARKUP)
    clients = narrator, live_game.client(ada.player), live_game.client(bea.player)
    for do, given in [
        ("AddExtras", {"who": MARKUP}),
        ("Alias", {"fighter": bea, "alias": MARKUP}),
        ("Mark", {"fighter": ada, "condition": MARKUP}),
        ("Remark", {"text": "{0} {{ root }}" + MARKUP}),
        ("Begin", {}),
        ("Declare", {"fighter": ada, "deed": "Strike", "target": bea}),
        ("Countdown", {}),
        ("Attack", {"fighter": ada, "target": bea, "deed": "Strike"}),
        ("AddBonus", {"role": "attacker", "label": MARKUP, "amount": 1}),
        ("Carrier", {"role": "attacker", "kind": MARKUP}),
        ("Award", {"won": "defender", "overrule": MARKUP}),
        ("Again", {"role": "attacker", "source": "item", "name": MARKUP}),
    ]:
        reply = ring.send(narrator, ring.fields(do, **given))
        assert not reply["refusal"] and TAG not in reply["html"], do
    for client in clients:
        for name in PAGES:
            text = client.get(ring.url(name)).text
            assert TAG not in text and "&lt;x-y&gt;" in text, name
    assert "{0} {{ root }}" in words(clients[1].get(ring.url("fight_log")))
