"""Anyone's text prints as text, in any script, or the job says what it could not print."""

import re
import shutil

import pytest
import typst

from desk.paper import typesetting
from desk.paper.scripts import proofread
from tests.desk.paper.steps import printed, text_of
from tests.salon.rumours.steps import send
from tests.sheets.items.steps import give
from tests.support.filling import words

MARKUP = ['#panic("x")', '#read("main.typ")', "*b* _i_ $x$ `r`", "] <a> @b // c", '\\u{41} "q" --']


@pytest.fixture
def no_system_fonts(monkeypatch):
    ours = typst.Fonts(False, False, [typesetting.FONTS])
    monkeypatch.setattr(typesetting, "find_fonts", lambda: ours)


def test_markup_prints_as_text_everywhere(game):
    name = " ".join(MARKUP)
    ada = game.character(name, sire=name, concept=name)
    give(game, ada, name, text=name)
    send(game, name)
    for matter, times in (("sheets", 5), ("cards", 3), ("news", 3), ("precedence", 1)):
        text = text_of(printed(game.player, matter, ada).pdf).replace(" ", "")
        assert text.count(name.replace(" ", "")) == times, matter


def test_no_layout_runs_data_reads_a_file_or_names_a_package():
    files = list(typesetting.LAYOUTS.iterdir())
    assert {each.suffix for each in files} == {".typ"}
    for each in files:
        assert not re.search(r'"@|\b(eval|read|include|plugin)\b[ (]*["(]', each.read_text()), each


def test_typst_cannot_read_outside_the_layouts(tmp_path, monkeypatch):
    layouts = shutil.copytree(typesetting.LAYOUTS, tmp_path / "layouts")
    monkeypatch.setattr(typesetting, "LAYOUTS", layouts)
    (tmp_path / "beside.txt").write_text("private")
    setter = typesetting.Typesetter()
    for path in ("../beside.txt", tmp_path / "beside.txt"):
        (layouts / "try.typ").write_text(f'#read("{path}")')
        with pytest.raises(typst.TypstError, match=r"project root|not found"):
            setter.pdf({}, "try.typ")


def test_our_own_fonts_print_european_scripts_and_combining_marks(game, no_system_fonts):
    name = "Nguye\u0302\u0303n Łódź Ζωή Ярослав"
    job = printed(game.player, "sheets", game.character(name, sire="q\u0323"))
    assert job.gaps == []
    assert "Nguyễn Łódź Ζωή Ярослав" in text_of(job.pdf)


def test_the_job_names_what_no_font_covers_and_what_to_install(game, no_system_fonts):
    cast = [
        game.character("山田 Taro"),
        game.character("Anong", sire="สมชาย"),
        game.character("Zoë"),
    ]
    job = printed(game.player, "sheets", *cast)
    assert [(gap["text"], gap["where"], gap["packages"]) for gap in job.gaps] == [
        ("สมชาย", "Anong", ["fonts-noto-core"]),
        ("山田 Taro", "山田 Taro", ["fonts-noto-cjk"]),
    ]
    assert "□□ Taro" in text_of(job.pdf).replace("□ □", "□□")
    page = words(game.client(game.player).get(game.url("print_job", job.pk)))
    assert "山田 Taro" in page and "install fonts-noto-cjk and fonts-noto-core" in page


def test_every_missing_letter_is_found_and_none_that_is_unseen_by_design(no_system_fonts):
    missing = {*map(chr, range(0x4E00, 0x4F00)), "🦇", "\u0e31"}
    unseen = {"\u200d", "\u200f", "\ufe0f", "\xad", "\xa0", "\u2028"}
    assert typesetting.Typesetter().lacks(missing | unseen | {"é", "\u0301"}) == missing


def test_only_fonts_on_the_disk_are_used():
    assert all(font.path for font in typesetting.find_fonts().fonts())


def test_a_private_letter_is_never_guessed_at_and_controls_are_dropped(no_system_fonts):
    pieces, gaps = proofread(typesetting.Typesetter(), [{"title": "A\x07\ue123\r\nB"}])
    assert pieces == [{"title": "A□\nB"}]
    assert [(gap.letters, gap.packages) for gap in gaps] == [("\ue123", [])]
