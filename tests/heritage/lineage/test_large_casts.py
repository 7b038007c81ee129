from heritage.lineage import views
from heritage.lineage.siring import record_sire
from tests.heritage.lineage.steps import a_past_match, elevate, key
from tests.support.filling import words


def test_the_book_lists_a_few_unplaced_and_still_reads_every_sheet(game, monkeypatch):
    monkeypatch.setattr(views, "UNPLACED_SHOWN", 1)
    game.character("Ada")
    game.character("Bea", known_as="Élise")
    game.character("Zed", sire="élise")
    client = game.client(game.storyteller)
    book = words(client.get(game.url("lineage")))
    assert "Is Zed the childe of Bea?" in book
    assert "2 with no sire in the book Ada" in book
    assert "Find another by name" in book


def test_an_elder_is_suggested_apart_from_her_namesake(game):
    elevate(a_past_match(game), "Vera")
    game.character("Vera")
    game.character("Ada")
    reply = game.client(game.storyteller).get(game.url("lineage_suggest") + "?q=ver")
    assert reply.json() == {"names": ["Vera", "Vera (The long game)"]}


def test_the_next_hint_appears_once_one_is_recorded(game, monkeypatch):
    monkeypatch.setattr(views, "HINTS_SHOWN", 1)
    sire = game.character("Zed", generation=10)
    ada, _ = (game.character(name, sire="Zed", generation=11) for name in ("Ada", "Bea"))
    client = game.client(game.storyteller)

    def hinted():
        return [each.childe.name for each in client.get(game.url("lineage")).context["hints"]]

    assert hinted() == ["Ada"]
    record_sire(game.storyteller, key(ada), key(sire), known=False, override=False, reason="")
    assert hinted() == ["Bea"]
