from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.db.models import Value

from chronicle import clock
from chronicle.models import Entry, Member, System
from chronicle.prepared import ME, how_many
from chronicle.written import planned_once, written_once
from sheets.characters.reading import characters_for
from sheets.models import Character


def test_a_query_is_written_once_and_answered_afresh_for_each_call(game):
    built = []

    @written_once
    def cast(ids, players, but):
        built.append(ids)
        found = Character.objects.filter(pk__in=ids, player__in=players).exclude(name=but)
        return found.select_related("player").order_by("name")

    ada, bea, player = game.character("Ada"), game.character("Bea"), game.player.pk
    assert cast([bea.pk], [player, 0], "") == [bea]
    assert cast([], [player], "") == []
    assert cast([bea.pk, ada.pk, 0], [player], "Bea") == [ada]
    Character.objects.filter(pk=ada.pk).update(name="Zoe %s")
    found = cast([ada.pk, bea.pk], [player], "%s")
    assert [(her.name, her.player) for her in found] == [
        *(("Bea", game.player), ("Zoe %s", game.player))
    ]
    assert len(built) == 1


def test_dates_and_times_go_in_and_come_back_as_django_gives_them(game):
    def since(night, at):
        found = Entry.objects.filter(night__gte=night, at__lte=at).order_by("pk")
        return found.values_list("night", "at", "detail", "own_character")

    written, night, now = written_once(since), game.chronicle.night, clock.now()
    assert written(night, now) == list(since(night, now)) != []
    assert written(night + timedelta(days=1), now) == written(night, now - timedelta(days=1)) == []


def test_a_value_that_has_no_blank_is_refused(game):
    with pytest.raises(TypeError, match="cannot take None"):
        written_once(lambda pk: Character.objects.filter(pk=pk))(None)


def test_a_members_query_holds_nothing_of_the_first_to_ask(game, live_game):
    def cast(member):
        return characters_for(member).order_by("name").values_list("name", flat=True)

    written, ada = written_once(cast), game.character("Ada")
    game.character("Bea"), live_game.character("Cy")
    Character.objects.filter(name="Bea").update(player=game.narrator)
    staff = (game.storyteller, live_game.storyteller, game.narrator)
    assert [written(each) for each in staff] == [["Ada", "Bea"], ["Cy"], ["Ada", "Bea"]]
    assert [written(each) for each in (game.player, live_game.player)] == [["Ada"], ["Cy"]]
    viewing, shut = (Member.objects.get(pk=game.narrator.pk) for _ in range(2))
    viewing.view_as_player()
    shut.shut_characters = [ada.pk]
    assert written(viewing) == written(shut) == ["Bea"]
    assert written(game.narrator) == ["Ada", "Bea"]


def test_each_rulebook_set_of_systems_and_keyword_has_its_own_sql(game, live_game):
    def groups(chronicle):
        return " ".join(group.key for group in chronicle.book.groups)

    @written_once
    def facts(member, *, word):
        hers = member.chronicle
        shown = (Value(groups(hers)), Value(hers.has_holdings), Value(word))
        return Member.objects.filter(pk=member.pk).values_list(*shown)

    assert groups(game.chronicle) != groups(live_game.chronicle)
    for member in (game.player, live_game.player):
        for systems in ([System.HOLDINGS], []):
            member.chronicle.systems = systems
            for word in ("one", "two"):
                assert facts(member, word=word) == [(groups(member.chronicle), bool(systems), word)]


@pytest.mark.parametrize("read", [lambda her: her.name, lambda her: her.chronicle.night])
def test_a_query_cannot_read_what_it_is_not_kept_under(game, read):
    with pytest.raises(AttributeError):
        written_once(lambda her: Character.objects.filter(name=read(her)))(game.player)


def test_a_query_that_can_find_nothing_is_not_asked(game, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert written_once(lambda pk: Character.objects.none())(1) == []


@pytest.mark.parametrize("pooled", [False, True])
def test_a_kept_plan_serves_each_member_and_outlasts_a_rollback(game, monkeypatch, pooled):
    monkeypatch.setitem(connection.settings_dict, "DISABLE_SERVER_SIDE_CURSORS", pooled)
    name = "O'Hara 100%s $1"
    Character.objects.filter(pk=game.character("Ada").pk).update(name=name)
    hers = how_many(Character.objects.filter(player=ME, name=name, name__contains="%"))
    with transaction.atomic():
        assert hers.ask(game.player) == (1,)
        transaction.set_rollback(True)
    assert [hers.ask(each) for each in (game.narrator, game.player) * 4] == [(0,), (1,)] * 4


@pytest.mark.parametrize("pooled", [False, True])
def test_one_plan_serves_any_ids_and_strings(game, monkeypatch, pooled):
    monkeypatch.setitem(connection.settings_dict, "DISABLE_SERVER_SIDE_CURSORS", pooled)

    @planned_once
    def cast(ids, names, but):
        found = Character.objects.filter(pk__in=ids, name__in=names).exclude(name=but)
        return found.order_by("pk").values_list("name", flat=True)

    names = ("Ada", "NULL", 'O\'Hara, {"100%s"} \\ $1')
    ids = [game.character(f"Extra {n}").pk for n in range(3)]
    for pk, name in zip(ids, names, strict=True):
        Character.objects.filter(pk=pk).update(name=name)
    assert cast([*ids, 2**40], names, "") == list(names)
    assert cast(ids[:2], names, "Ada") == ["NULL"]
    assert cast([], names, "") == cast(ids, (), "") == []


@pytest.mark.parametrize("once", [written_once, planned_once])
def test_an_id_that_no_database_could_hold_finds_nothing(game, once):
    ada, one = game.character(), once(lambda pk: Character.objects.filter(pk=pk))
    assert [one(pk) for pk in (ada.pk, 2**63 - 1, 2**63, -(10**30))] == [[ada], [], [], []]
