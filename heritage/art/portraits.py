"""A portrait is put together from shared parts, so a new card needs no drawing.

Her type gives her clothes and what she holds, her rank her hat, her temper her expression and
her faction the wall behind her. Her key settles the rest, the same way every time.
"""

import re
from functools import lru_cache
from hashlib import sha256

from django.utils.safestring import SafeString

from heritage.cards.rules.kinds import Box
from heritage.engine.rules.state import Ancilla

PARTS = "/static/heritage-portraits.svg"
HATS = {
    ("warlike", "high"): ("bascinet", "plumed"),
    ("warlike", "low"): ("kettle", "mail", "nasal"),
    ("clandestine", "high"): ("mask", "chaperon", "cowl", "feathered"),
    ("clandestine", "low"): ("cowl", "scarf", "feathered"),
    ("wealthy", "high"): ("chaperon", "circlet", "fur"),
    ("wealthy", "low"): ("fur", "feathered", "turban"),
    ("scholarly", "high"): ("biretta", "skullcap", "spectacles"),
    ("scholarly", "low"): ("coif", "skullcap", "spectacles"),
}
# Some callings are known by their hats, whatever the card's type.
CALLINGS = {
    "veil": "abbess prioress nun anchoress beguine veiled",
    "mitre": "bishop archbishop abbot antipope legate",
    "tonsure": "monk friar prior dominican",
    "crown": "king queen emperor empress",
    "coronet": "margravine baroness duchess countess duke prince princess",
    "motley": "fool jester juggler",
    "mail": "crusader templar hospitaller",
    "mask": "masked",
    "circlet": "heiress widow",
    "fur": "trapper outrider",
    "cowl": "executioner",
    "coif": "wife midwife",
}
HAT_OF = {calling: hat for hat, callings in CALLINGS.items() for calling in callings.split()}
HIDE_THE_HAIR = frozenset(("bascinet", "mail", "cowl", "scarf", "veil", "tonsure", "motley"))
HELD = {
    "warlike": ("sword", "axe", "lance"),
    "clandestine": ("dagger", "key", "phial"),
    "wealthy": ("goblet", "mirror", "purse"),
    "scholarly": ("book", "quill", "candle"),
}
WALLS = {
    "east": "#57407c", "south": "#96562a", "north": "#4d6875", "west": "#87405c",
    "many": "#3c6a5c", "": "#5e1c24",
}  # fmt: skip
SETTINGS = ("arch", "diaper", "halo", "night", "towers")
SKINS = ("#efe0cc", "#e2d3c6", "#dcbf9c", "#c49c78", "#9c7458")
HAIR = ("#241a18", "#523220", "#8f4522", "#c9a458", "#cfc9c0")
CLOTHS = ("#9c2531", "#2c4f8a", "#2f6644", "#5c3474", "#a87a28", "#256570", "#39323a")
CUTS, SHORT_CUTS = ("long", "bob", "curls", "plaits"), ("cropped", "bob", "curls")
# A card does not say who may wear a beard, so it is guessed from how the offered name ends.
BEARDED = ("o", "r", "m", "h", "k", "u", "l", "at", "ut", "nd", "rd", "as", "os", "us", "ues")


def portrait(box: Box, card: str, ancilla: Ancilla | None = None) -> SafeString:
    who = box.people[card]
    bearded = who.given_name.endswith(BEARDED)
    drawing = _drawing(card, who.name, who.type, who.rank, who.temper, who.origin, bearded)
    plain = "" if ancilla or card in box.clans else " h-grey"
    return SafeString(
        f'<svg class="h-portrait{plain}" viewBox="0 0 100 100" aria-hidden="true"'
        f' preserveAspectRatio="xMidYMid slice">{drawing}</svg>'
    )


@lru_cache(maxsize=512)
def _drawing(
    key: str, name: str, kind: str, rank: str, temper: str, origin: str, bearded: bool
) -> str:
    """Nothing that a card says reaches the markup: it only chooses among the parts."""
    lots = iter(sha256(key.encode()).digest())

    def pick(choices: tuple[str, ...]) -> str:
        return choices[next(lots) % len(choices)]

    skin, hair, cloth, felt = pick(SKINS), pick(HAIR), pick(CLOTHS), pick(CLOTHS)
    cut = pick(SHORT_CUTS if bearded else CUTS)
    hat = pick(HATS[kind, rank or "high"])
    hat = next((HAT_OF[w] for w in re.findall(r"[\w']+", name.lower()) if w in HAT_OF), hat)
    hat = "chaperon" if bearded and hat == "circlet" else hat
    bare = hat not in HIDE_THE_HAIR
    layers = (
        (pick(SETTINGS), WALLS[origin]),
        (f"{kind}-{pick(('a', 'b'))}", cloth),
        (cut if bare else "", hair),
        (f"face-{pick(('oval', 'square', 'gaunt'))}", skin),
        (f"{temper}-{pick(('a', 'b'))}", skin),
        (pick(("beard", "goatee", "")) if bearded else "", hair),
        (pick(("parted", "fringe")) if bare else "", hair),
        (hat, {"tonsure": hair, "cowl": cloth}.get(hat, felt)),
        (pick(HELD[kind]), skin),
    )
    uses = "".join(f'<use href="{PARTS}#{part}" fill="{fill}"/>' for part, fill in layers if part)
    return f'<g transform="matrix(-1 0 0 1 100 0)">{uses}</g>' if next(lots) % 2 else uses
