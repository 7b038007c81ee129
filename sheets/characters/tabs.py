"""The pages of one character."""

from django import template
from django.utils.safestring import SafeString

from chronicle.rulebooks.makeup import Words
from sheets.models import Character

register = template.Library()

TABS = (
    ("", "Sheet"),
    ("xp/", "XP"),
    ("roll/", "Roll"),
    ("blood/", "Blood"),
    ("beast/", "Beast"),
    ("people/", "People"),
    ("items/", "Items"),
    ("secrets/", "Secrets"),
    ("history/", "History"),
)


@register.filter
def worded(text: str, words: Words) -> str:
    return words.put(text)


@register.filter
def one(word: str) -> str:
    return f"{'an' if word[0] in 'AEIOUaeiou' else 'a'} {word}"


@register.simple_tag(takes_context=True)
def tabs(context: template.RequestContext, character: Character) -> SafeString:
    sheet = f"{context['root']}characters/{character.pk}/"
    here = context.request.path.removeprefix(sheet)
    current = here.partition("/")[0] + "/" if here else ""
    book = context["chronicle"].book
    there = {
        "blood/": book.has.vitae,
        "beast/": book.has.beast,
        "people/": book.has.people,
    }
    labels = dict(TABS) | ({} if book.karma.uses_xp else {"xp/": "Tokens"})
    links = "".join(
        f'<a href="{sheet}{path}"{" aria-current=true" if path == current else ""}>{label}</a>'
        for path, label in labels.items()
        if there.get(path, True)
    )
    return SafeString(f'<nav class="tabs" aria-label="Her pages">{links}</nav>')
