"""What `serve` prints for the phones in a hall."""

import io

import segno

from chronicle.hosting.hall import Way

NO_NETWORK = (
    "This computer is on no network, so phones cannot reach it yet. "
    "Join the hall's Wi-Fi or start a hotspot, then start Nightledger again to see the address."
)
# Bright on black whatever the terminal's theme, since some cameras cannot read a negative.
INK, PLAIN = "\033[97;40m", "\033[0m"


def poster(ways: list[Way], *, encoding: str, colour: bool) -> list[str]:
    if not ways:
        return [NO_NETWORK]
    best, *others = ways
    lines = [f"Phones on the same network open {_named(best)}"]
    lines += _drawn(f"{best.url}/", encoding, colour)
    lines += [f"If they cannot reach it, try {_named(way)}" for way in others]
    if best.url.startswith("http:"):
        lines += ["This is plain HTTP: phones cannot install the app or keep a sheet offline."]
    return lines


def _named(way: Way) -> str:
    return f"{way.url}/ ({way.interface})" if way.interface else f"{way.url}/"


def _drawn(link: str, encoding: str, colour: bool) -> list[str]:
    code, blocks = segno.make(link, error="m", micro=False), io.StringIO()
    code.terminal(blocks, compact=True)
    try:
        blocks.getvalue().encode(encoding)
    except UnicodeEncodeError:
        light, dark = ("\033[107m  ", "\033[40m  ") if colour else ("##", "  ")
        rows = ["".join(dark if bit else light for bit in row) for row in code.matrix_iter()]
    else:
        rows = blocks.getvalue().splitlines()
    return [f"{INK}{row}{PLAIN}" for row in rows] if colour else rows
