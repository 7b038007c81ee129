"""Threads and their secrets, through their pages."""

import pytest

from chronicle.models import Notice
from desk.plots import revealing, services
from desk.plots.models import Plot, Reveal, Secret
from desk.plots.reading import plots_for, secrets_for
from desk.plots.shutting import shut_out
from downtime.models import Site
from tests.support.filings import filed
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh, post
from tests.support.periods import opened


@pytest.fixture
def plot(game):
    return services.begin(game.storyteller, "The dry well", "Who drained it?")


def test_a_plot_links_what_its_type_aheads_offer_and_is_found_from_the_character(game, plot):
    ada, bea = game.character(), game.character("Bea, the Elder", player=game.member("other"))
    game.town()
    action = filed(game, bea, opened(game), "She drags\nthe well, " + "slowly " * 20)
    client, url = game.client(game.narrator), plot.url_for(game.narrator)

    def offered(sort, typed):
        (name,) = client.get(game.url("plot_suggest", sort), {"q": typed}).json()["names"]
        return name

    names = {"site": offered("site", "chap"), "action": offered("action", "bea drags")}
    for _ in range(2):
        page = post(client, url, {"do": "link", "character": "ada", **names}, follow=True)
    ends = {
        (each.character, each.site and each.site.name, each.filing) for each in plot.links.all()
    }
    assert ends == {(ada, None, None), (None, "Chapel", None), (None, None, action)}
    assert plot.links.count() == 3 and "She drags the well" in words(page)
    for her in (ada, bea):
        assert "The dry well" in words(client.get(game.url("her_secrets", her.pk)))
    assert "The dry well" in words(client.get(game.url("plots"), {"q": "ada"}))
    post(client, url, {"do": "unlink", "which": plot.links.get(character=ada).pk})
    assert "The dry well" not in words(client.get(game.url("her_secrets", ada.pk)))


def test_a_site_and_an_action_lead_back_to_their_plot_for_those_who_may_read_it(game, plot):
    game.town()
    site, other = Site.objects.order_by("pk")[:2]
    action = filed(game, game.character(), opened(game), "She drags the well.")
    services.link(plot, [site, action])
    shut_out(game.narrator, game.narrator, plot)

    def leads_there(reader, name, thing):
        page = game.client(reader).get(game.url(name, thing.pk))
        assert page.status_code == 200
        return f'href="{plot.url_for(reader)}">The dry well' in page.text

    for name, thing in (("site", site), ("answer_action", action)):
        staff = (game.storyteller, game.narrator, game.auditor)
        assert [leads_there(each, name, thing) for each in staff] == [True, False, False]
    assert not leads_there(game.player, "site", site)
    assert not leads_there(game.storyteller, "site", other)


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ({}, "Name a character, a site or a filed action"),
        ({"character": "Ada", "site": "Atlantis"}, "No site is called “Atlantis”"),
        ({"character": "Nobody"}, "No one character is called"),
        ({"action": "Ada, March: nothing"}, "pick from the list"),
    ],
)
def test_a_name_that_fits_nothing_links_nothing(game, plot, typed, complaint):
    game.character()
    page = post(game.client(game.narrator), game.url("plot", plot.pk), {"do": "link", **typed})
    assert complaint in words(page) and not plot.links.exists()


def test_a_change_of_state_is_logged_and_a_resolved_plot_leaves_the_open_list(game, plot):
    client = game.client(game.narrator)
    page = fill(client, game.url("edit_plot", plot.pk), state="resolved")
    assert "The plot is now resolved." in words(page)
    assert "The dry well" not in words(client.get(game.url("plots")))
    assert "The dry well" in words(client.get(game.url("plots"), {"show": "resolved"}))


def test_two_editors_lose_neither_version(game, plot):
    url, slow = game.url("edit_plot", plot.pk), game.client(game.narrator)
    form = form_on(slow.get(url)) | {"summary": "Mine"}
    fill(game.client(game.storyteller), url, summary="Theirs")
    refused = slow.post(url, form)
    assert fresh(plot).summary == "Theirs" and "Theirs" in words(refused)
    assert form_on(refused)["summary"] == ["Mine"]
    slow.post(url, form_on(refused))
    assert fresh(plot).summary == "Mine"


def test_a_narrator_deletes_only_her_own_notes(game, plot):
    theirs = services.add_note(game.storyteller, plot, "Theirs")
    hers = services.add_note(game.narrator, plot, "Hers")
    for note in (theirs, hers):
        post(
            game.client(game.narrator), game.url("plot", plot.pk), {"do": "unsay", "which": note.pk}
        )
    assert list(plot.notes.all()) == [theirs]


def test_a_reveal_tells_her_the_secret_and_nothing_around_it(game, plot):
    ada, bea = game.character(), game.character("Beatrix", player=game.member("other"))
    services.link(plot, [bea])
    secret = revealing.write(game.storyteller, "Bucket", "It came up red.", plot)
    staff, player = game.client(game.narrator), game.client(game.player)
    assert player.get(secret.url_for(game.player)).status_code == 404
    page = fill(staff, secret.url_for(game.narrator), name="Ada", cast=bea.pk)
    assert "Revealed to Ada and Beatrix" in words(page) and "from Narrator" in words(page)
    notice = Notice.objects.filter(member=game.player).latest("pk")
    assert notice.text == "Ada has learned a secret."
    for url in (notice.url, secret.url_for(game.player)):
        read = words(player.get(url, follow=True))
        assert "It came up red." in read and "dry well" not in read and "Beatrix" not in read
    assert list(secrets_for(game.player)) == [secret] and not plots_for(game.player)
    assert not secrets_for(game.auditor) and not plots_for(game.auditor)
    assert "already knows" in words(fill(staff, secret.url_for(game.narrator), name="Ada"))

    mistake = Reveal.objects.get(character=ada)
    post(staff, secret.url_for(game.narrator), {"do": "take_back", "which": mistake.pk})
    assert not secrets_for(game.player) and not Notice.objects.filter(pk=notice.pk).exists()
    assert "came up red" not in words(player.get(notice.url))
    assert list(secrets_for(bea.player)) == [secret]


def test_a_secret_is_deleted_only_once_nobody_knows_it(game):
    secret = revealing.write(game.storyteller, "Bucket", "It came up red.")
    revealing.reveal(game.storyteller, secret, [game.character()])
    client, url = game.client(game.storyteller), secret.url_for(game.storyteller)
    assert "Take back each reveal" in words(post(client, url, {"do": "delete"}, follow=True))
    revealing.take_back(game.storyteller, secret, Reveal.objects.get().pk)
    post(game.client(game.narrator), url, {"do": "delete"})
    assert Secret.objects.exists()
    post(client, url, {"do": "delete"})
    assert not Secret.objects.exists() and not Plot.objects.exists()
