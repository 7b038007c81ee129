"""The pages of one character."""

from django import template
from django.utils.safestring import SafeString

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


@register.simple_tag(takes_context=True)
def tabs(context: template.RequestContext, character: Character) -> SafeString:
    sheet = f"{context['root']}characters/{character.pk}/"
    here = context.request.path.removeprefix(sheet)
    current = here.partition("/")[0] + "/" if here else ""
    links = "".join(
        f'<a href="{sheet}{path}"{" aria-current=true" if path == current else ""}>{label}</a>'
        for path, label in TABS
    )
    return SafeString(f'<nav class="tabs" aria-label="Her pages">{links}</nav>')
