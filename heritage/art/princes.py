"""The War of the Princes: a map of Europe, with a plaque for each court."""

from django.template.defaultfilters import pluralize
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from chronicle.figures import joined
from heritage.art.marks import DRAWINGS, gem, placed, word_for
from heritage.cards.rules.phrases import COURT_NAMES, FACTION_NAMES
from heritage.cards.rules.vocabulary import FACTIONS
from heritage.engine.rules.battlegrounds import controlled, in_control, leading_factions
from heritage.engine.rules.scoring import MULTICOLOUR, WINNER
from heritage.engine.rules.state import State

# Where each court lies, and the centre of its plaque, which stands clear of the rest.
COURTS = {
    "north": ((188, 88), (176, 44)),
    "west": ((112, 127), (62, 88)),
    "south": ((210, 268), (296, 270)),
    "east": ((302, 156), (298, 198)),
    "prague": ((213, 112), (288, 104)),
    "venice": ((194, 169), (140, 236)),
    "geneva": ((144, 160), (62, 168)),
}
WIDE, TALL, SLOT = 112, 44, 27


def board(state: State) -> SafeString:
    courts = [(key, state.courts[key]) for key in COURTS if key in state.courts]
    rows = (
        (
            COURT_NAMES[key],
            _envoys(envoys),
            joined([word_for(each) for each in in_control(envoys)], "and") or "None",
        )
        for key, envoys in courts
    )
    held = (
        (gem(each), FACTION_NAMES[each], n, pluralize(n)) for each, n in controlled(state).items()
    )
    return format_html(
        '<figure class="h-board"><svg class="h-map" viewBox="0 0 360 300" aria-hidden="true">'
        '<use class="h-land" href="{}#europe"/>{}</svg>'
        '<div class="unseen"><table><thead><tr><th scope="col">Court</th>'
        '<th scope="col">Envoys</th><th scope="col">Controlled by</th></tr></thead>'
        '<tbody>{}</tbody></table></div><ul class="h-held">{}</ul>'
        "<figcaption>{} Each waking character of a leading colour scores {}, and a multicolour "
        "character {}. A pale box marks who controls a court.</figcaption></figure>",
        DRAWINGS,
        SafeString("".join(_court(key, envoys) for key, envoys in courts)),
        format_html_join("", '<tr><th scope="row">{}</th><td>{}</td><td>{}</td></tr>', rows),
        format_html_join("", "<li>{} <small>{}</small> <span>{} court{}</span></li>", held),
        _leaders(state),
        WINNER,
        MULTICOLOUR,
    )


def _present(envoys: tuple[int, ...]) -> list[tuple[str, int]]:
    return [(faction, n) for faction, n in zip(FACTIONS, envoys, strict=True) if n]


def _envoys(envoys: tuple[int, ...]) -> str:
    return ", ".join(f"{n} {word_for(faction)}" for faction, n in _present(envoys)) or "None"


def _leaders(state: State) -> SafeString:
    ahead = leading_factions(state)
    if len(ahead) == len(FACTIONS):
        return format_html("<b>{}</b>", "All four share the lead.")
    verb = "leads" if len(ahead) == 1 else "lead"
    return format_html(
        "<b>{} {}.</b>", SafeString(joined([gem(each) for each in ahead], "and")) or "Nobody", verb
    )


def _court(key: str, envoys: tuple[int, ...]) -> str:
    name, ((town_x, town_y), (x, y)) = COURT_NAMES[key], COURTS[key]
    home, present = key in FACTIONS, _present(envoys)
    left, top = x - WIDE // 2, y - TALL // 2
    drawn = [
        f'<path class="h-road" d="M{town_x} {town_y}L{x} {y}"/>',
        placed("castle", town_x, town_y - 3, 17),
        f'<rect class="h-plaque" x="{left}" y="{top}" width="{WIDE}" height="{TALL}" rx="5"/>',
        placed(key, left + 4, top + 3, 16) if home else "",
        format_html('<text class="h-court" x="{}" y="{}">{}</text>', x, top + 16, name),
        "" if present else f'<text class="h-vacant" x="{x}" y="{y + 14}">No envoys</text>',
    ]
    for n, (faction, count) in enumerate(present):
        at, rules = x + SLOT * (n - len(present) / 2), faction in in_control(envoys)
        if rules:
            drawn.append(
                f'<rect class="h-control" x="{at + 0.5}" y="{y}" width="26" height="19" rx="3"/>'
            )
        drawn.append(placed(faction, at + 9, y + 9.5, 15))
        kind = "h-number" if rules else "h-envoys"
        drawn.append(f'<text class="{kind}" x="{at + 21}" y="{y + 14}">{count}</text>')
    return "".join(drawn)
