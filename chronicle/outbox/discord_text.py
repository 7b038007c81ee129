"""Plain text, written so that Discord shows it as it was typed."""

import re

LIMIT = 2000

# A bare address stays a link, since it shows where it goes. A masked one is spelt out around it.
PIECE = re.compile(r"(?P<link>https?://[A-Za-z0-9/?=&#%+:._~-]{0,500}[A-Za-z0-9/=_-])|.", re.S)
MARKS = frozenset("\\*_~`|<>#-+[]():@")
# No request lets a mention ping. This also keeps one from looking like a mention.
MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)")


def length(text: str) -> int:
    """In UTF-16 units, which are never fewer than the code points that Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def parts(text: str, link: str = "") -> list[str]:
    """The messages that carry `text` and then our own `link`, in order, each within the limit."""
    pieces = _escaped(text) + (["\n", f"<{link}>"] if link else [])
    found = []
    while pieces:
        cut = _cut(pieces)
        found.append("".join(pieces[:cut]).strip())
        pieces = pieces[cut:]
    return [part for part in found if part]


def _escaped(text: str) -> list[str]:
    """Pieces that must not be cut: a link, a mark with its backslash, or any other character."""
    pieces: list[str] = []
    for found in PIECE.finditer(MENTION.sub("@\N{ZERO WIDTH SPACE}", text)):
        piece = found[0]
        numbers_a_list = piece == "." and pieces and pieces[-1].isdigit()
        if found["link"]:
            piece = f"<{piece}>"
        elif piece in MARKS or numbers_a_list:
            piece = f"\\{piece}"
        pieces.append(piece)
    return pieces


def _cut(pieces: list[str]) -> int:
    """How many go in the next message: up to a line's end or a space, if one is near enough."""
    used = 0
    breaks: dict[str, int] = {}
    for place, piece in enumerate(pieces):
        used += length(piece)
        if used > LIMIT:
            return breaks.get("\n") or breaks.get(" ") or place
        if piece in "\n " and used > LIMIT // 2:
            breaks[piece] = place + 1
    return len(pieces)
