"""Every relative link and picture in the README and the docs leads somewhere."""

import re
from functools import cache
from itertools import count, pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parent.parent
README = ROOT / "README.md"
DOCS = sorted((ROOT / "docs").rglob("*.md"))


@cache
def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def inline(page, *kinds):
    return [each for block in tokens(page) for each in block.children or () if each.type in kinds]


def anchors(page):
    """As GitHub makes them from headings."""
    found = set()
    for opening, heading in pairwise(tokens(page)):
        if opening.type == "heading_open":
            words = "".join(each.content for each in heading.children).lower()
            slug = re.sub(r"[^\w\- ]", "", words).replace(" ", "-")
            numbered = (f"{slug}-{n}" if n else slug for n in count())
            found.add(next(each for each in numbered if each not in found))
    return found


def links(page):
    for each in inline(page, "link_open", "image"):
        address = urlsplit(each.attrGet("href") or each.attrGet("src"))
        if not address.scheme:
            target = (page.parent / unquote(address.path)).resolve() if address.path else page
            yield target, unquote(address.fragment)


def broken(page):
    return [
        f"{page.name}: {target.name}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


def test_every_link_and_picture_resolves():
    assert [fault for page in (README, *DOCS) for fault in broken(page)] == []


def test_a_missing_page_heading_or_picture_is_caught(tmp_path):
    page = tmp_path / "a.md"
    page.write_text(
        "# Her `sheet`, today\n\n[a](#her-sheet-today) [b](#gone) [c](b.md) ![d](c.png)"
    )
    assert broken(page) == ["a.md: a.md#gone", "a.md: b.md#", "a.md: c.png#"]


def test_the_readme_lists_every_page():
    assert set(DOCS) - {target for target, _ in links(README)} == set()


def test_every_picture_is_shown_and_described():
    shown = {target for page in (README, *DOCS) for target, _ in links(page)}
    assert set((ROOT / "docs" / "pictures").iterdir()) <= shown
    assert all(each.content for page in (README, *DOCS) for each in inline(page, "image"))
