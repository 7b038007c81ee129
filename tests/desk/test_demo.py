"""The demo, at small sizes."""

from datetime import date, timedelta

import pytest
from django.test import Client

from chronicle import clock
from chronicle.journal.replay import differences
from chronicle.models import Chronicle, Entry, Notice, Role, User
from chronicle.refusal import Refusal
from desk.checks.finding import Concern
from desk.checks.looking import audited, counts, worth_a_look
from desk.demo.build import build_demo
from desk.waiting import waiting_for
from downtime.models import Holding, Round
from downtime.night.reading import nights_of
from sheets.creation.models import Draft
from sheets.models import Character

PAGES = ("", "characters/", "rounds/", "nights/")


@pytest.mark.parametrize(("characters", "nights"), [(1, 0), (2, 1), (9, 4)])
def test_the_demo_reconciles_and_every_role_can_walk_through_it(db, characters, nights):
    build_demo(characters=characters, nights=nights)

    *chronicles, sundown = Chronicle.objects.order_by("pk")
    assert (sundown.slug, sundown.rulebook) == ("sundown", "karmic")
    assert differences(sundown.pk) == []
    assert Character.rows_of(sundown.pk).exclude(player=None).count() == min(characters, 5)
    assert Draft.objects.get(chronicle=sundown).stage == "submitted"
    assert [(c.slug, c.rulebook) for c in chronicles] == [("penance", "table"), ("elysium", "live")]
    cast = Character.rows_of(chronicles[0].pk).filter(kind="vampire", state="in_play")
    assert not cast.filter(predator_type="").exists()
    for chronicle in chronicles:
        assert differences(chronicle.pk) == []
        assert Character.rows_of(chronicle.pk).exclude(player=None).count() == characters
        assert nights_of(chronicle.pk).count() == nights
        assert chronicle.night == date(1994, 3, 1) + timedelta(days=nights)
        assert Round.rows_of(chronicle.pk).exists() == bool(nights)
        assert Holding.rows_of(chronicle.pk).exists()
        entries = Entry.objects.filter(chronicle=chronicle)
        assert entries.filter(override=True).exists()
        assert entries.exclude(reverses=None).exists()
        assert not entries.filter(at__gt=clock.now()).exists()
        auditor = chronicle.members.get(role=Role.AUDITOR)
        found = counts(worth_a_look(auditor, audited(auditor)))
        assert set(found) == set(Concern)
        assert found[Concern.PRICE] <= 2
        assert found[Concern.SEAT] == 1
        for member in chronicle.members.order_by("pk")[:5]:
            without_signs = [each for source in waiting_for.each for each in source.find(member)]
            assert waiting_for(member) == without_signs
    hers = Notice.objects.filter(member__name="Player 1", member__chronicle=chronicles[0])
    read = list(hers.order_by("-pk").values_list("read", flat=True))
    assert read == [place >= 5 for place in range(len(read))]
    assert len(read) > 5 or not nights
    for name in ("storyteller", "narrator", "auditor", "player1"):
        user, client = User.objects.get(username=name), Client()
        assert not user.has_usable_password()
        client.force_login(user)
        paths = [f"/c/{chronicle.slug}/{page}" for chronicle in chronicles for page in PAGES]
        paths += [f"/c/sundown/{page}" for page in ("", "characters/", "karma/")]
        assert "Sundown Harbour" in client.get("/").text
        assert {client.get(path).status_code for path in paths} == {200}
    with pytest.raises(Refusal, match="already built"):
        build_demo(characters=characters, nights=nights)


def test_the_demo_stays_out_of_an_installation_with_real_accounts(game):
    with pytest.raises(Refusal, match="real accounts"):
        build_demo(characters=1, nights=0)
    assert Chronicle.objects.count() == 1
