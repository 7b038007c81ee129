from chronicle.members.services import appoint, remove
from chronicle.models import Notice, Role
from chronicle.notices.services import Word, tell, tell_staff
from tests.support.filling import form_on, words


def unread(member):
    return [notice.text for notice in member.notices.filter(read=False).order_by("pk")]


def test_the_inbox_shows_only_her_notices_and_every_page_counts_the_unread(game):
    tell([Word(game.player.pk, "For Ada"), Word(game.narrator.pk, "For the narrator")])
    client = game.client(game.player)
    inbox = words(client.get(game.url("inbox")))
    assert "For Ada" in inbox and "For the narrator" not in inbox
    assert "Inbox, 1 unread" in client.get(game.url("roster")).text


def test_following_a_notice_reads_that_one_and_goes_where_it_points(game):
    tell([Word(game.player.pk, "First"), Word(game.player.pk, "Second", game.url("nights"))])
    response = game.client(game.player).get(game.url("notice", Notice.objects.latest("pk").pk))
    assert (response.url, unread(game.player)) == (game.url("nights"), ["First"])


def test_marking_all_as_read_spares_later_notices_and_other_peoples(game):
    tell([Word(game.narrator.pk, "Not hers"), Word(game.player.pk, "Seen")])
    client, url = game.client(game.player), game.url("inbox")
    form = form_on(client.get(url))
    tell([Word(game.player.pk, "Arrived since")])
    client.post(url, form)
    assert (unread(game.player), unread(game.narrator)) == (["Arrived since"], ["Not hers"])


def test_a_long_inbox_pages_from_the_newest_without_gap_or_repeat(game):
    tell(Word(game.player.pk, str(n)) for n in range(45))
    client, url = game.client(game.player), game.url("inbox")
    first = client.get(url).context["notices"]
    second = client.get(url + first.further).context["notices"]
    assert [int(notice.text) for notice in (*first, *second)] == list(range(44, -1, -1))
    assert not second.further


def test_word_for_staff_goes_once_to_each_current_storyteller_and_narrator(game):
    remove(game.storyteller, game.member("gone", Role.NARRATOR))
    for _ in range(2):
        tell_staff(game.chronicle.pk, "Ada is starving", topic="hunger")
    told = Notice.objects.order_by("member").values_list("member", flat=True)
    assert list(told) == [game.storyteller.pk, game.narrator.pk]


def test_word_for_staff_is_hidden_from_someone_who_is_no_longer_staff(game):
    tell_staff(game.chronicle.pk, "Ada botched")
    appoint(game.storyteller, game.narrator, Role.PLAYER)
    client = game.client(game.narrator)
    for name in ("inbox", "home"):
        assert "Ada botched" not in client.get(game.url(name)).text
    assert client.get(game.url("notice", game.narrator.notices.get().pk)).status_code == 404
