"""An entry's lines. A page has up to a hundred, so they are built as strings."""

from html import escape

from django import template
from django.utils.safestring import SafeString

from chronicle.journal.display import NOTHING
from desk.audit.stories import Story, Told

register = template.Library()


@register.simple_tag(takes_context=True)
def changes(context: template.Context, story: Story) -> SafeString:
    root = context["root"]
    # A page about one character does not name her on every line.
    names = not (context.get("character") or context.get("checking"))
    links_boons = context["me"].is_staff and not story.reversed_by
    rows = "".join(
        f'<li class="{escape(told.line.kind)}">'
        f"<span>{_whose(root, told) if names else ''}{_what(root, told, links_boons)}</span>"
        f"<span>{_outcome(told)}</span></li>\n"
        for told in story.lines
        if not told.is_idle
    )
    return SafeString(f'<ul class="changes">{rows}</ul>')


def _whose(root: str, told: Told) -> str:
    if not told.character:
        return ""
    return f'<a href="{root}characters/{told.line.character_id}/">{escape(told.character)}</a> · '


def _what(root: str, told: Told, links_boons: bool) -> str:
    label = escape(told.shown.label)
    if links_boons and told.line.subject == "boon" and told.line.after:
        label = f'<a href="{root}salon/boons/{told.line.subject_id}/">{label}</a>'
    return f"{label} <small>{escape(told.remark)}</small>" if told.remark else label


def _outcome(told: Told) -> str:
    if told.is_event:
        return "" if told.line.after else "undone"
    _, before, after, change = told.shown
    by = f"<em>{escape(change)}</em>" if change else ""
    was = "" if before == NOTHING else f'<span class="faded">{escape(before)} →</span> '
    return f"{was}{escape(after)}{by}"
