"""Gathering what a job asks for, setting it a batch at a time, and binding it as one PDF."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import TypeVar

import segno
from pypdf import PdfReader, PdfWriter

from chronicle import clock
from chronicle.figures import long_date
from chronicle.refusal import Refusal
from desk.paper import lists, rules
from desk.paper.blank import blank_sheet
from desk.paper.cards import card_facts, card_piece
from desk.paper.models import Imprint, Matter, PrintJob
from desk.paper.news import News
from desk.paper.reading import Contents
from desk.paper.rules import Data
from desk.paper.scripts import Gap, proofread
from desk.paper.sheet import PaperSheet
from desk.paper.typesetting import Typesetter
from sheets.characters.reading import characters_for
from sheets.items.models import Item
from sheets.models import Character

CHARACTERS_AT_A_TIME = 8
# Whole pages of nine.
CARDS_AT_A_TIME = 45
MOST_CARDS = 2000
NOTHING = {
    Matter.SHEETS: "no sheets that you may read",
    Matter.CARDS: "no item cards",
    Matter.NEWS: "no rumours or released answers for that time",
}

T = TypeVar("T")


@dataclass(frozen=True)
class Bound:
    pdf: bytes
    pages: int
    imprints: list[Imprint]
    gaps: list[Gap]
    contents: Contents


class Binder:
    def __init__(self, job: PrintJob) -> None:
        self.job, self.reader, self.chronicle = job, job.member, job.member.chronicle
        self.now = clock.now()
        readable = characters_for(self.reader).filter(pk__in=job.characters)
        found = readable.select_related("player", "coterie")
        self.cast = {her.pk: her for her in sorted(found, key=lambda her: her.name.casefold())}
        self.news = News(self.chronicle, whole_past=job.whole_past)
        self.imprints: list[Imprint] = []

    def bind(self, progress: Callable[[int, int], None]) -> Bound:
        typesetter, batches = Typesetter(), self._batches()
        parts: list[bytes] = []
        gaps: dict[str, Gap] = {}
        for done, gather in enumerate(batches):
            progress(done, len(batches) + 1)
            if pieces := gather():
                (heading, *pieces), found = proofread(typesetter, [self._heading(), *pieces])
                parts.append(typesetter.pdf(heading | {"pieces": pieces}))
                for gap in found:
                    gaps.setdefault(gap.text, gap)
        if not parts:
            why = ", and ".join(NOTHING[each] for each in NOTHING if each in self.job.matters)
            raise Refusal(f"There was nothing to print: {why}.")
        progress(len(batches), len(batches) + 1)
        pdf, pages = self._joined(parts)
        contents = Contents(list(self.cast), sorted(self.news.hearings), sorted(self.news.releases))
        return Bound(pdf, pages, self.imprints, list(gaps.values()), contents)

    def _heading(self) -> Data:
        return {
            "title": self.chronicle.name,
            "document": str(self.job),
            "printed": long_date(self.now.astimezone(self.chronicle.zone).date()),
            "size": self.job.size,
            "both_sides": self.job.both_sides,
        }

    def _batches(self) -> list[Callable[[], list[Data]]]:
        matters = set(self.job.matters)
        batches: list[Callable[[], list[Data]]] = []
        if matters & {Matter.SIGN_IN, Matter.PRECEDENCE, Matter.BLANK}:
            batches.append(self._lists)
        if matters & {Matter.SHEETS, Matter.NEWS}:
            groups = _chunks(list(self.cast.values()), CHARACTERS_AT_A_TIME)
            batches += [partial(self._packets, group) for group in groups]
        if Matter.CARDS in matters:
            held = Item.objects.filter(character__in=list(self.cast), held=True)
            if (count := held.count()) > MOST_CARDS:
                raise Refusal(
                    f"That is {count:,} cards, and one PDF takes {MOST_CARDS:,}. "
                    "Choose fewer characters."
                )
            order = ("character__name", "character", "name", "pk")
            items = list(held.select_related("ware").order_by(*order))
            batches += [partial(self._cards, group) for group in _chunks(items, CARDS_AT_A_TIME)]
        return batches

    def _lists(self) -> list[Data]:
        pieces = []
        if Matter.SIGN_IN in self.job.matters and self.job.game:
            if not self.reader.is_staff:
                raise Refusal("Only staff print a sign-in list.")
            pieces.append(lists.sign_in(self.reader, self.job.game))
        if Matter.PRECEDENCE in self.job.matters:
            pieces.append(lists.precedence(self.reader))
        if Matter.BLANK in self.job.matters:
            pieces.append(blank_sheet(self.chronicle))
        return pieces

    def _packets(self, characters: Sequence[Character]) -> list[Data]:
        pieces = []
        for her in characters:
            packet = []
            if Matter.SHEETS in self.job.matters:
                sheet = PaperSheet(self.chronicle, her)
                packet.append(sheet.piece | self._stamp(her, None, sheet.facts, sheet.figures))
            if Matter.NEWS in self.job.matters and (news := self.news.piece(her)):
                # Her news may go on the back of her own sheet.
                packet.append(news | {"follows": bool(packet)})
            pieces += packet
        return pieces

    def _cards(self, items: Sequence[Item]) -> list[Data]:
        pieces = []
        for item in items:
            assert item.character_id
            her = self.cast[item.character_id]
            stamp = self._stamp(her, item, card_facts(self.chronicle, item), [])
            pieces.append(card_piece(self.chronicle, item, her) | stamp)
        return pieces

    def _stamp(
        self, her: Character, item: Item | None, facts: rules.Stated, figures: rules.Stated
    ) -> Data:
        imprint = Imprint(
            chronicle=self.chronicle,
            code="".join(secrets.choice(rules.CODE_LETTERS) for _ in range(rules.CODE_LENGTH)),
            character=her,
            item=item,
            player_id=her.player_id,
            printed_by=self.reader,
            printed_at=self.now,
            facts=facts,
            figures=figures,
        )
        self.imprints.append(imprint)
        link = self.job.origin + self.reader.url("check_paper", imprint.code)
        drawing = segno.make(link, error="m", micro=False).svg_inline(border=0, omitsize=True)
        svg = drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        return {"code": str(imprint), "qr": svg}

    def _joined(self, parts: list[bytes]) -> tuple[bytes, int]:
        if len(parts) == 1:
            return parts[0], len(PdfReader(BytesIO(parts[0])).pages)
        whole, out = PdfWriter(), BytesIO()
        for part in parts:
            if self.job.both_sides and len(whole.pages) % 2:
                whole.add_blank_page()
            whole.append(BytesIO(part))
        whole.add_metadata({"/Title": str(self.job)})
        whole.write(out)
        return out.getvalue(), len(whole.pages)


def _chunks(things: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (things[start : start + size] for start in range(0, len(things), size))
