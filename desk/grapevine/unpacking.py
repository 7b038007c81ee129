"""What holds for a whole file while it is read, and the account of what was not taken."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from desk.grapevine import dates
from desk.grapevine.records import File
from desk.grapevine.words import CLOSES, OPENS, Markers, decoded, line, printable
from desk.imports.cargo import Question, Skipped

NUMBER = re.compile(r"[-+]?(?:[0-9]{1,20}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})(?:[eE][-+]?[0-9]{1,2})?")
LARGEST = 100_000
CLOSING_TAG = re.compile(r"\[/([^\[\]\s]{1,30})\]")
FORMATTING = ("st", "b", "i", "u", "s", "url", "img", "quote", "color", "size", "list", "center")
MOST_LISTED = 5_000


def number(text: str) -> Decimal | None:
    text = text.strip().replace("−", "-")
    if "," in text and "." in text:
        text = text.replace("," if text.rfind(",") < text.rfind(".") else ".", "")
    text = text.replace(",", ".")
    if not NUMBER.fullmatch(text) or abs(Decimal(text)) >= LARGEST:
        return None
    return Decimal(text).quantize(Decimal("0.01")) + 0


def whole(text: str) -> int | None:
    found = number(text)
    return None if found is None else int(found)


def brief(text: str) -> str:
    text = line(text)
    return text if len(text) <= 80 else f"{text[:79]}…"


class Unpacking:
    def __init__(self, file: File, book: Rulebook, answers: Mapping[str, str]) -> None:
        self.book, self.answers = book, answers
        self.assumed: list[Question] = []
        self._listed: dict[Skipped, None] = {}
        self._counted: Counter[tuple[str, str, str]] = Counter()
        self.day_first = self._order(file)
        self.markers = Markers(self._markers(file))

    def choose(self, key: str, words: str, choices: dict[str, str], usual: str, help: str) -> str:
        answer = self.answers.get(key, "")
        chosen = answer if answer in choices else usual
        if all(question.key != key for question in self.assumed):
            self.assumed.append(Question(key, words, tuple(choices.items()), chosen, help))
        return chosen

    def _order(self, file: File) -> bool:
        seen = dates.weigh(
            text for each in file.root.walk() for name in dates.FIELDS if (text := each[name])
        )
        day_first = seen.day_first > seen.month_first
        if not seen.in_doubt:
            return day_first
        choices = {"month": "Month first: 3/1 is 1 March", "day": "Day first: 3/1 is 3 January"}
        why = "has dates in both orders" if seen.day_first else "has no date that settles it"
        usual = "day" if day_first else "month"
        return self.choose("dates", "Order of dates", choices, usual, f"The file {why}.") == "day"

    def _markers(self, file: File) -> list[tuple[str, str]]:
        if file.game:
            opens, closes = (file.root[f"stcomment{end}"].strip() for end in ("start", "end"))
            if max(len(opens), len(closes)) > 100:
                raise Refusal("This game's secret markers are over the limit of 100 letters.")
            return [(opens or OPENS, closes or CLOSES)]
        tags = Counter(
            tag
            for each in file.root.walk()
            for text in each.fields.values()
            if "[/" in text
            for tag in CLOSING_TAG.findall(text.lower())
            if tag not in FORMATTING
        )
        likely = " ".join(f"[{tag}] [/{tag}]" for tag, _ in tags.most_common(3))
        typed = printable(self.answers.get("markers", likely)).split()
        if len(typed) % 2 or len(typed) > 10 or any(len(each) > 100 for each in typed):
            raise Refusal(
                "Give secret markers in pairs, five at most, with a space after each marker: "
                "[GM] [/GM]."
            )
        help = (
            f"Text between {OPENS} and {CLOSES} is kept for staff. An exchange file does not say "
            "whether its game used others. If it did, type them with a space between: [GM] [/GM]."
        )
        self.assumed.append(
            Question("markers", "Other secret markers", (), " ".join(typed), help, optional=True)
        )
        return list(zip(typed[::2], typed[1::2], strict=True))

    def split(self, text: str) -> tuple[str, str]:
        public, secret = self.markers.split(text)
        return decoded(public), decoded(secret)

    def name(self, text: str) -> str:
        return line(self.split(text)[0])

    def hidden(self, *texts: str) -> str:
        return "\n\n".join(secret for text in texts if (secret := self.split(text)[1]))

    def opened(self, text: str) -> str:
        return decoded(self.markers.opened(text))

    def day(self, text: str, of: str) -> date | None:
        try:
            return dates.read_day(text, day_first=self.day_first)
        except ValueError:
            self.skip(f"{of}: the date “{brief(self.name(text))}”", "It is not a date.")
            return None

    def skip(self, what: str, why: str) -> None:
        if len(self._listed) < MOST_LISTED:
            self._listed[Skipped(what, why)] = None
        else:
            self.count("more thing", "more things", "The list is too long to show them.")

    def count(self, one: str, many: str, why: str, times: int = 1) -> None:
        self._counted[one, many, why] += times

    @property
    def skipped(self) -> list[Skipped]:
        counted = (
            Skipped(f"{n:,} {one if n == 1 else many}", why)
            for (one, many, why), n in self._counted.items()
            if n
        )
        return [*self._listed, *counted]
