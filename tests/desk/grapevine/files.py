"""Small Grapevine files. The binary ones are spelt out here, apart from the reader's tables."""

import struct
from datetime import date
from pathlib import Path
from xml.sax.saxutils import quoteattr

from chronicle.rulebooks.shelf import rulebook
from desk.grapevine import reading
from desk.imports import jobs, opening
from desk.imports.run import Finding
from desk.imports.taking import take

HARBOUR = (Path(__file__).parent / "harbour.gv3").read_bytes()


def read(data, **answers):
    return reading.read(data, rulebook("live"), answers)


def bring(storyteller, data):
    source = jobs.start(storyteller, "ours.gex")
    take(storyteller, source, opening.read(data, storyteller.chronicle.book, {}), rehearse=False)
    return list(map(Finding._make, source.findings))


def exchange(*records):
    return f'<?xml version="1.0"?>\n<grapevine version="3">{"".join(records)}</grapevine>'.encode()


def tag(kind, /, *children, **fields):
    said = "".join(f" {name}={quoteattr(str(value))}" for name, value in fields.items())
    return f"<{kind}{said}>{''.join(children)}</{kind}>"


def traits(title, *rows):
    """Each row is `name|val|note`."""
    fields = (dict(zip(("name", "val", "note"), row.split("|"), strict=False)) for row in rows)
    return tag("traitlist", *(tag("trait", **each) for each in fields), name=title)


def vampire(*children, name="Odile", **fields):
    return tag("vampire", *children, name=name, **fields)


def sheet(*children, **fields):
    return read(exchange(vampire(*children, **fields))).sheets[0]


def short(*numbers):
    return struct.pack(f"<{len(numbers)}h", *numbers)


def long(number):
    return struct.pack("<i", number)


def single(*numbers):
    return struct.pack(f"<{len(numbers)}f", *numbers)


def day(when=date(2009, 3, 14)):
    days = (when - date(1899, 12, 30)).days + 0.8 if isinstance(when, date) else when
    return struct.pack("<d", days)


def text(*strings):
    return b"".join(short(len(each)) + each.encode("cp1252") for each in strings)


def blank(strings):
    return text("") * strings


def run(*records):
    return short(len(records)) + b"".join(records)


def lists(count, rows=None):
    """Their stored names are wrong on purpose: only the place counts."""
    return b"".join(
        text("Old name")
        + short(-1, 0, 0)
        + long(1)
        + run(*(text(*r) for r in (rows or {}).get(n, ())))
        for n in range(count)
    )


def common(player="", npc=0, xp=4.5, when=date(2009, 3, 14)):
    entry = day(when) + single(xp) + long(0) + text("Came early") + single(xp, xp)
    head = short(11, 11, 11) + text(player, "Active", "") + day(0) + text("") + short(npc) + day()
    return head + single(xp, xp) + run(entry)


def binary_vampire(version=3.0, **more):
    since = version >= 2.399
    boon = text("Minor Boon", "Pim") + short(-1) + day() + text("A lift")
    rows = {0: [("Quick", "3", "")], 14: [("Celerity: Alacrity", "3", "basic")]}
    return (
        short(2)
        + text("Inès", "Judge", "Gallant", "Brujah", "Anarch", "The Pilots")
        + text("Old Marrow") * since
        + short(10)
        + text("")
        + short(13, 8, 5, 2, 3, 3, 4, 4, 2, 2)
        + text("Humanity")
        + short(3, 3)
        + text("", "+0") * since
        + common("Player One", **more)
        + lists(20, rows)
        + run(boon) * since
        + text("Ferry… [st]She sank it.", "")
    )


def binary_mortal(version=3.0):
    head = short(4) + text("Pim", "", "", "", "Ghoul") + text("Inès") * (version >= 2.399)
    ratings = short(2, 2, 4, 4, 1, 1, 1, 1, 1, 1, 3, 3, 0, 0)
    rows = {6: [("Drive", "2", "")]}
    return head + text("") + ratings + common(npc=-1) + lists(17, rows) + blank(3)


def binary_others():
    def one(code, head, tail):
        return short(code) + text(f"Stranger {code}") + head + common() + tail

    def zeros(count):
        return short(0) * count

    wraith = lists(10) + blank(6) + lists(5) + blank(1) + lists(1) + blank(1)
    return [
        one(1, blank(7), lists(14) + blank(3)),
        one(3, blank(10) + zeros(10) + single(0, 0, 0), lists(20) + blank(2)),
        one(5, blank(8) + zeros(6), lists(17) + blank(3)),
        one(6, long(0) + blank(6) + zeros(6) + blank(2) + zeros(2), wraith),
        one(7, blank(7) + zeros(8), lists(18) + blank(3)),
        one(8, blank(9) + zeros(10) + single(0, 0, 0), lists(20) + blank(2)),
        one(9, blank(7), lists(14) + blank(3)),
        one(10, blank(3) + zeros(16), lists(19) + blank(3)),
        one(11, blank(7) + zeros(14), lists(18) + blank(2)),
        one(12, blank(5) + zeros(10), lists(16) + blank(2)),
        one(13, blank(4) + zeros(12), lists(16) + blank(2)),
    ]


def binary(*people, version=3.0, game=False):
    def since(first, data):
        return data if version >= first else b""

    link = long(2) + day() + text("The Drowned Bell", "")
    clause = text("name") + long(1) + short(0) + text("Inès") + day(0)
    query = text("") + long(1) + short(-1) + text("") + short(0) + since(2.395, day()) + run(clause)
    calendar = since(2.395, day()) + run(day() + text("8pm", "Pier 4", ""))
    settings = short(3) + short(0) * 9 + since(2.397, short(0)) + lists(2)
    award = short(-1) + text("Sweeping") + long(0) + single(1) + text("")
    stock = since(2.397, run(award) + run(text("Sheet") + short(-1) + blank(3)))
    player = text("Player One", "", "", "", "Player", "Active") + day() + single(0, 0) + run()
    item = text("Gaff", "Equipment", "Weapon") + short(0, 2) + text("Lethal") + short(1)
    item += text("None") + lists(4, {2: [("Clumsy", "1", "")]}) + blank(3) + day()
    rote = text("Fog") + short(1) + blank(1) + lists(1) + blank(2) + day()
    place = text("Pier 4", "") + short(0) + blank(1) + since(2.399, blank(1)) + blank(2)
    place += since(2.396, short(0, 0, 0)) + since(2.399, lists(1)) + blank(3)
    place += since(2.396, blank(1)) + blank(1) + day()
    act = text("Personal") + short(0, 2, 3, 0) + run(link) + text("Soundings", "Nine fathoms")
    plot = text("The Drowned Bell") + day() + day(0) + since(2.399, blank(1)) + day()
    plot += text("It rings") + since(2.399, lists(1)) + run(day() + run(link) + text("A diver"))

    def rumour(listed, area, asked):
        head = text("Talk") + day() + long(1) + text(listed, area) + short(0) + day()
        return head + asked + run(short(2) + text("A barge is late"))

    if game:
        head = text("GVBG") + day(version) + short(9) + blank(7) + short(-1, -1)
        head += short(0) * (version == 2.396) + since(2.397, text("[ST]", "[/ST]") + short(-1))
        head += since(2.399, blank(1)) + blank(1) + calendar + stock + since(2.396, settings)
    else:
        head = text("GVBE") + day(version) + since(2.395, run(calendar))
        head += since(2.397, run(settings)) + stock
    return (
        head
        + (run(player + blank(2)) if version >= 2.397 else run())
        + run(*people)
        + b"".join(map(run, (query, item, rote, place)))
        + run(day() + text("Inès") + short(-1) + day() + run(act))
        + run(plot)
        + run(rumour("influences", "Street", b""), rumour("", "", query))
    )
