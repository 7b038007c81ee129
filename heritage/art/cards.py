"""Cards as markup: spans throughout, so that one can stand in a button or a label."""

from collections.abc import Iterable, Sequence

from django.template.defaultfilters import capfirst
from django.utils.html import format_html
from django.utils.safestring import SafeString

from heritage.art.marks import (
    NOTHING,
    clan,
    clan_name,
    device_of,
    gem,
    icon,
    mark,
    span,
    together,
    token,
    word_for,
)
from heritage.art.portraits import portrait
from heritage.cards.rules import wording
from heritage.cards.rules.kinds import Boon, Box, Mission, Scheme
from heritage.engine.rules.state import Ancilla, Kin


def person(
    box: Box,
    card: str,
    ancilla: Ancilla | None = None,
    kin: Kin | None = None,
    compact: bool = False,
) -> SafeString:
    who, leads = box.people[card], card in box.clans
    house = ancilla.clan if ancilla else card if leads else ""
    boons = [box.boons[key] for key in ancilla.boons] if ancilla else []
    starred = bool(ancilla) and any((who.stars, *(each.stars for each in boons)))
    states = _states(kin) if kin else []
    kinds = ["h-compact" if compact else "h-person", *(f"h-{each}" for each in states)]
    kinds += ["h-elevated"] * bool(house)
    labels = (span("h-state", each.title()) for each in states)
    picture = (
        portrait(box, card, ancilla),
        span("h-device", clan(box, house, bare=True) if compact else house and _device(house)),
        span("h-star", mark("star", "Scores at the end", bare=True) if starred else ""),
        span("h-states", together(labels) + span("h-tokens", _tokens(kin) if kin else "")),
    )
    name = span("h-name", ancilla.name if ancilla else who.name)
    gems = _in_brief(who.gems) if compact else span("h-gems", together(map(gem, who.gems), " "))
    words = [name, gems]
    if not compact:
        called = clan_name(box, house)
        words.insert(1, span("h-kind", house and f"{called} · {'Leader' if leads else who.name}"))
        if text := wording.text_of(who):
            asleep = format_html("<i>Once elevated:</i> {}", text)
            words.append(span("h-text", text) if house else span("h-text h-latent", asleep))
        words += [
            span("h-text", format_html("<b>{}.</b> {}", each.name, wording.text_of(each)))
            for each in boons
        ]
    # Her name is read out first, though the picture is shown first.
    inside = span("h-words", together(words)) + span("h-picture", together(picture))
    return _card(" ".join(kinds), inside)


def scheme(card: Scheme) -> SafeString:
    kind = "Reaction" if card.reacts_to else "Scheme"
    return _sheet(
        "h-scheme h-reaction" if card.reacts_to else "h-scheme",
        device_of(card.clan) if card.clan else "scheme",
        card.name,
        f"{card.clan.title()} {kind.lower()}" if card.clan else kind,
        _needs(card.needs),
        span("h-text", wording.text_of(card)),
    )


def mission(card: Mission) -> SafeString:
    terms = wording.mission_terms(card).items()
    return _sheet(
        "h-mission",
        "mission",
        card.name,
        "Generic mission" if card.claim is None else "Mission",
        *(
            span("h-text", format_html("<b>{}</b> {}", title, capfirst(text)))
            for title, text in terms
        ),
    )


def boon(card: Boon) -> SafeString:
    text = span("h-text", wording.text_of(card))
    drawing = "star" if card.stars else "boon"
    return _sheet("h-boon", drawing, card.name, "Boon", _needs(card.needs), text)


def _in_brief(traits: Sequence[str]) -> SafeString:
    """A small card has no room for a word beside each shape, so the words follow the shapes."""
    shapes = span("h-gems", together(map(icon, traits)))
    return shapes + span("h-traits", " ".join(map(word_for, traits)))


def _device(house: str) -> SafeString:
    return icon(device_of(house))


def _states(kin: Kin) -> list[str]:
    every = {"ally": kin.ally, "torpor": kin.torpid, "exhausted": kin.exhausted}
    return [word for word, holds in every.items() if holds]


def _tokens(kin: Kin) -> SafeString:
    held = {"power": kin.power, "infamy": kin.infamy}
    return together(token(kind, count) for kind, count in held.items() if count)


def _needs(needs: Iterable[str]) -> SafeString:
    gems = together(map(gem, needs), " ")
    return span("h-gems", span("unseen", "Needs") + gems) if gems else NOTHING


def _sheet(kinds: str, drawing: str, name: str, kind: str, *lines: SafeString) -> SafeString:
    head = span("h-head", icon(drawing) + span("h-name", name) + span("h-kind", kind))
    return _card(kinds, head + span("h-words", together(lines)))


def _card(kinds: str, inside: SafeString) -> SafeString:
    return format_html('<span class="h-card {}"><span>{}</span></span>', kinds, inside)
