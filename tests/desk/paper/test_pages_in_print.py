"""What the PDFs say, and how it falls on the paper."""

import re

import pypdfium2
import pytest
import segno

from chronicle.models import Member
from desk.games.models import Reply
from desk.paper import binding, rules
from desk.paper.models import Imprint
from sheets.models import Trait
from tests.desk.paper.steps import ORIGIN, pages_of, planned, printed, text_of
from tests.salon.rumours.steps import send
from tests.sheets.items.steps import Shop, give
from tests.support.filings import answered, filed
from tests.support.game import Game
from tests.support.periods import closed, opened, released


def fill_up(game, her):
    held = set(Trait.objects.filter(character=her).values_list("group", "name"))
    keys = [(g.key, name) for g in game.chronicle.book.groups for name in g.names]
    Trait.objects.bulk_create(
        Trait(chronicle_id=her.chronicle_id, character=her, group=group, name=name, rating=2)
        for group, name in keys
        if (group, name) not in held
    )
    return [name for _, name in keys]


@pytest.mark.parametrize(
    ("book", "size", "points", "says"),
    [
        ("table", "letter", (612, 792), ("Strength", "Crippled −5 dice")),
        ("live", "a4", (595, 842), ("Conscience", "Incapacitated out for ten minutes")),
    ],
)
def test_a_sheet_is_one_page_and_a_very_full_one_loses_nothing(db, book, size, points, says):
    game = Game(book=book)
    ada = game.character("Ada Quill", clan="Toreador", generation=12, xp=7)
    job = printed(game.player, "sheets", ada, size=size)
    with pypdfium2.PdfDocument(bytes(job.pdf)) as document:
        assert [tuple(map(round, page.get_size())) for page in document] == [points]
    for each in ("Ada Quill", "Toreador", "of 11 when printed", str(Imprint.objects.get()), *says):
        assert each in text_of(job.pdf)
    names = fill_up(game, ada)
    full = printed(game.player, "sheets", ada, size=size)
    assert full.pages > 1 and "when printed" in pages_of(full.pdf)[0]
    text = text_of(full.pdf).replace(" ", "")
    assert not [name for name in names if name.replace(" ", "") not in text]


def test_the_qr_code_on_the_page_is_that_of_its_check_address(game):
    job = printed(game.player, "sheets", game.character())
    link = ORIGIN + game.url("check_paper", Imprint.objects.get().code)
    wanted = segno.make(link, error="m", micro=False).matrix
    with pypdfium2.PdfDocument(bytes(job.pdf)) as document:
        picture = document[0].render(scale=4, grayscale=True).to_pil().convert("L")
    # It is 19 mm square, in the corner of the margins.
    mm, step = picture.width / 210, 19 / len(wanted)
    dark = [
        [
            picture.getpixel(((177 + (x + 0.5) * step) * mm, (12 + (y + 0.5) * step) * mm)) < 128
            for x in range(len(wanted))
        ]
        for y in range(len(wanted))
    ]
    assert dark == [list(map(bool, row)) for row in wanted]


@pytest.mark.parametrize("batch", [1, 8])
def test_on_both_sides_no_leaf_is_shared_between_characters_or_with_cards(game, monkeypatch, batch):
    monkeypatch.setattr(binding, "CHARACTERS_AT_A_TIME", batch)
    cast = [game.character(name) for name in ("Ada", "Bea", "Cyd")]
    send(game, characters=(cast[1].pk,))
    for n in range(10):
        give(game, cast[0], f"Key {n}")

    def falls(**sides):
        pages = pages_of(printed(game.narrator, "sheets news cards", *cast, **sides).pdf)
        return [(re.findall("Key|Ada|Bea|Cyd", page) or [""])[0] for page in pages]

    assert falls() == ["Ada", "", "Bea", "Bea", "Cyd", "", "Key", "", "Key"]
    assert falls(both_sides=False) == ["Ada", "Bea", "Bea", "Cyd", "Key", "Key"]


def test_a_card_has_its_figures_and_her_public_name_and_all_of_a_long_text(game):
    ada = game.character("Ada", known_as="The Widow")
    give(game, ada, "Her gun", ware=Shop(game)["Light revolver"], secret="It jams")
    give(game, ada, "A letter", text="My dear,\n" * 200 + "Farewell.")
    text = text_of(printed(game.storyteller, "cards", ada).pdf)
    assert all(each in text for each in ("Her gun", "12 yards", "The Widow", "Farewell."))
    assert text.count("dear,") == 200
    assert "Ada" not in text and "jams" not in text


def test_only_released_answers_are_printed_and_the_latest_unless_she_asks_for_all(game):
    ada = game.character()
    send(game, "Stale gossip")
    for words in ("The first answer", "The second answer"):
        period = opened(game)
        answered(game, filed(game, ada, period), words, note="For staff")
        released(game, period)
    send(game, "Fresh gossip", truth="A lie")
    period = opened(game)
    answered(game, filed(game, ada, period), "The held answer")
    send(game, "Held gossip", hold_for=period)
    closed(game, period)

    def told(**scope):
        text = text_of(printed(game.storyteller, "news", ada, **scope).pdf)
        return set(re.findall("first|second|held|Held|Stale|Fresh|For staff|A lie", text))

    assert told() == {"second", "Fresh"}
    assert told(whole_past=True) == {"first", "second", "Stale", "Fresh"}


def test_the_sign_in_list_has_each_member_but_not_whom_she_plays_or_her_reply(game):
    game.character("Ada", known_as="The Widow")
    Member.objects.filter(pk=game.auditor.pk).update(active=False)
    night = planned(game)
    Reply.objects.create(game=night, member=game.player, answer="maybe")
    text = text_of(printed(game.narrator, "sign_in", game=night).pdf)
    assert "The Winter Court" in text and "Player" in text and "Narrator" in text
    assert "walk-ins" in text.replace(" ", "").lower()
    assert not re.findall("Ada|Widow|Maybe|Auditor", text)


def test_precedence_runs_from_the_highest_status_down(game):
    for name, status in (("Lowly", 1), ("Lofty", 3)):
        her = game.character(name, acknowledged=True, traits={"Status": status})
    Member.objects.filter(pk=game.narrator.pk).update(shut_characters=[her.pk])
    for reader in (game.player, game.narrator):
        text = text_of(printed(reader, "precedence").pdf)
        assert re.search("1 Lofty 3.*2 Lowly 1", text)
        assert "knownfor" not in text.replace(" ", "").lower()


@pytest.mark.parametrize("lengths", [[], [0, 3], [33, 2, 0, 9], [7], [1] * 8, [6, 2, 7]])
def test_columns_share_out_every_row_once_and_in_reading_order(lengths):
    runs = [run for column in rules.balance(lengths) for run in column]
    runs.sort(key=lambda run: run.which)
    rows = [(run.which, row) for run in runs for row in range(run.start, run.stop)]
    assert rows == [(which, row) for which, length in enumerate(lengths) for row in range(length)]
