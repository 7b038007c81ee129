"""Rules that a chronicle writes for itself, in Markdown."""

from collections.abc import Mapping

import nh3
from django.db.models import QuerySet
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from chronicle.journal.writing import open_entry
from chronicle.models import Article, Chronicle, Member
from chronicle.refusal import Refusal

# No raw HTML, and no images: a picture from elsewhere would tell its host who is reading.
MARKDOWN = (
    MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
)


def articles_of(chronicle: Chronicle) -> QuerySet[Article]:
    """Those that stand. Every member may read them."""
    return Article.objects.filter(chronicle=chronicle).exclude(title="")


def as_html(text: str) -> SafeString:
    tokens = MARKDOWN.parse(text)
    for token in tokens:
        # The page's own title is its one first-level heading.
        if token.tag == "h1":
            token.tag = "h2"
    html = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    return SafeString(nh3.clean(html, url_schemes={"http", "https", "mailto"}))


def write_article(storyteller: Member, title: str, text: str, **why: str) -> Article:
    with open_entry(storyteller, "rules.write", "Wrote a house rule", **why) as entry:
        return entry.create(Article(title=title, text=text))


def revise_article(
    storyteller: Member, article: Article, title: str, text: str, *, seen: str, **why: str
) -> None:
    """An empty title withdraws it. `seen` is the version that her form showed."""
    action = "Revised a house rule" if title else "Withdrew a house rule"
    with open_entry(storyteller, "rules.revise", action, **why) as entry:
        article = entry.load(article)
        if article.version != seen:
            raise Refusal(
                "Someone revised this while you were writing, so nothing was saved. "
                "Copy your text, then reload the page."
            )
        if (title, text) == (article.title, article.text):
            raise Refusal("Nothing was changed.")
        if text != article.text:
            entry.set(article, "text", text, detail=_first_difference(article.text, text))
        entry.set(article, "title", title)


def _first_difference(was: str, now: str) -> Mapping[str, str]:
    """The journal keeps both texts whole, and shows them from where they part."""
    same = next(
        (n for n, (a, b) in enumerate(zip(was, now, strict=False)) if a != b),
        min(len(was), len(now)),
    )
    start = max(same - 20, 0)

    def excerpt(text: str) -> str:
        return f"{'…' * bool(start)}{text[start : start + 100]}{'…' * (len(text) > start + 100)}"

    return {"was": excerpt(was), "now": excerpt(now)}
