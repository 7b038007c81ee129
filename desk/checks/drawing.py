"""The rows of Checked. Built as strings because a template loop costs several times as much."""

from collections.abc import Collection, Iterable
from html import escape

from django.utils.dateformat import format as dated
from django.utils.safestring import SafeString

from chronicle.models import Member, Role
from desk.checks.progress import Progress

NONE = '<span class="faded">0</span>'


def progress_rows(reader: Member, shown: Iterable[Progress], ticked: Collection[str]) -> SafeString:
    base, rows = reader.url("checked"), []
    for each in shown:
        pk, name = each.character.pk, escape(each.character.name)
        flagged = each.to_look_at and f'<span class="tag alarm">{each.to_look_at}</span>'
        counts = "".join(f'<td class="n">{n or NONE}</td>' for n in (each.xp, each.status, flagged))
        tick = ""
        if reader.role == Role.AUDITOR:
            tick = (
                f'<td class="n"><label class="tick"><input type="checkbox" name="characters" '
                f'value="{pk}" aria-label="Mark {name}"{" checked" if str(pk) in ticked else ""}>'
                "</label></td>"
            )
        rows.append(
            f'<tr><th scope="row"><a href="{base}{pk}/">{name}</a>{_tags(each)}\n'
            f"<small>{_how_far(each)}</small></th>\n{counts}\n{tick}</tr>\n"
        )
    return SafeString("".join(rows))


def _tags(each: Progress) -> str:
    her, mark, tags = each.character, each.mark, ""
    if her.is_gone:
        tags += f' <span class="tag">{escape(her.get_state_display())}</span>'
    if mark and not each.has_news:
        tags += ' <span class="tag gold">Up to date</span>'
    if mark and mark.own_character:
        tags += ' <span class="tag alarm">Own character</span>'
    return tags


def _how_far(each: Progress) -> str:
    if not (mark := each.mark):
        return "Never checked"
    return escape(f"Through {dated(mark.through, 'j M Y')}, by {mark.marked_by}")
