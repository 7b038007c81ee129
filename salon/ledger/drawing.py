"""Where each seat and name of a ladder is drawn. A crowded level folds into a count."""

from dataclasses import dataclass
from html import escape

from django.utils.safestring import SafeString

from chronicle.figures import counted
from salon.ledger.ladders import Ladder, Rung, Sitter

WIDTH = 300
LINE, PADDING = 20, 5
FIRST_SEAT, SEAT_GAP = 52, 14
MOST_SEATS, LONGEST_NAME = 8, 26


@dataclass(frozen=True)
class Line:
    y: int
    # Each seat's centre and style.
    seats: tuple[tuple[int, str], ...]
    text_x: int
    text: str
    style: str


@dataclass(frozen=True)
class Band:
    rung: Rung
    top: int
    height: int
    lines: tuple[Line, ...]

    @property
    def middle(self) -> int:
        return self.top + self.height // 2

    @property
    def foot(self) -> int:
        return self.top + self.height


@dataclass(frozen=True)
class Drawing:
    ladder: Ladder
    bands: tuple[Band, ...]
    width: int = WIDTH

    @property
    def height(self) -> int:
        return self.bands[-1].foot + PADDING

    def svg(self) -> SafeString:
        """As a string, since a ledger has hundreds of marks."""
        ladder, width, height = self.ladder, self.width, self.height
        reserved = f"{ladder.reserved} reserved, " if ladder.reserved else ""
        counts = f"{ladder.held} held, {reserved}{ladder.empty} empty"
        said = f"{escape(ladder.sphere)} as a ladder: {counts}"
        marks = [
            f'<svg class="ladder" viewBox="0 0 {width} {height}" role="img" aria-label="{said}">',
            f'<path class="rail" d="M3 0V{height}M33 0V{height}M3 {self.bands[0].top}H33"/>',
        ]
        for band in self.bands:
            if band.rung.overfilled:
                marks.append(
                    f'<rect class="over" x="35" y="{band.top}" width="{width}" '
                    f'height="{band.height}"/>'
                )
            marks.append(f'<path class="rail" d="M3 {band.foot}H33"/>')
            if band is not self.bands[-1]:
                marks.append(f'<path class="floor" d="M36 {band.foot}H{width}"/>')
            marks.append(f'<text class="level" x="18" y="{band.middle}">{band.rung.level}</text>')
            marks += map(_drawn, band.lines)
        return SafeString(f"{''.join(marks)}</svg>")


def _drawn(line: Line) -> str:
    seats = "".join(
        f'<circle class="seat {style}" cx="{x}" cy="{line.y}" r="5"/>' for x, style in line.seats
    )
    words = escape(line.text)
    return f'{seats}<text class="{line.style}" x="{line.text_x}" y="{line.y}">{words}</text>'


def draw(ladder: Ladder, *, names: int) -> Drawing:
    """`names` is the most lines that a level gives to named holders."""
    bands, top = [], PADDING
    for rung in ladder.rungs:
        lines = tuple(
            _place(top + PADDING + LINE * place + LINE // 2, *said)
            for place, said in enumerate(_said(rung, names))
        )
        bands.append(Band(rung, top, LINE * len(lines) + 2 * PADDING, lines))
        top = bands[-1].foot
    return Drawing(ladder, tuple(bands))


def _said(rung: Rung, most: int) -> list[tuple[list[str], str, str]]:
    named = [each for each in rung.sitters if each.name]
    unnamed = [each for each in rung.sitters if not each.name]
    shown = named if len(named) <= most else named[: most - 1]
    lines = [([_style(each)], _label(each), "own" if each.own else "name") for each in shown]
    if rest := named[len(shown) :]:
        lines.append(
            ([_style(each) for each in rest[:MOST_SEATS]], f"and {len(rest)} more", "note")
        )
    for reserved, word in ((False, "held"), (True, "reserved")):
        if these := [_style(each) for each in unnamed if each.reserved == reserved]:
            count = f"{len(these)} {word}" if len(these) > 1 else word
            lines.append((these, f"{count}, no name given", "note"))
    if rung.empty:
        lines.append((["vacant"] * rung.empty, counted(rung.empty, "empty seat"), "note"))
    if rung.overfilled:
        lines.append(([], f"Overfilled: {counted(rung.seats or 0, 'seat')}", "over"))
    return lines or [([], "open to all", "note")]


def _style(sitter: Sitter) -> str:
    if sitter.reserved:
        return "reserved"
    return "held" if sitter.name and not sitter.veil else "unnamed"


def _label(sitter: Sitter) -> str:
    after = (" (you)" if sitter.own else "") + (", unpaid" if sitter.reserved else "")
    room = LONGEST_NAME - len(after)
    return (sitter.name if len(sitter.name) <= room else f"{sitter.name[: room - 1]}…") + after


def _place(y: int, styles: list[str], text: str, style: str) -> Line:
    seats = tuple((FIRST_SEAT + SEAT_GAP * n, each) for n, each in enumerate(styles[:MOST_SEATS]))
    return Line(y, seats, seats[-1][0] + SEAT_GAP if seats else FIRST_SEAT - 5, text, style)
