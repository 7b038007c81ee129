"""Everything in a file but the sheets: boons, items, the calendar, plots, rumours and actions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Literal

from desk.grapevine.dates import read_time
from desk.grapevine.records import LONGEST_NAME, Record
from desk.grapevine.spelling import known_as
from desk.grapevine.unpacking import Unpacking, brief, whole
from desk.grapevine.words import line, paragraphs
from desk.imports.cargo import Debt, Doing, Evening, Hearsay, Thing, Thread

Audience = Literal["everyone", "influence", "clan", "character", "other"]
CATEGORIES = ("General", "Influence", "Creature type", "Group", "Subgroup", "Personal")
# XML spells the comparison, and a binary file numbers it.
EQUALS = ("==", "1")


def debts(work: Unpacking, sheets: Iterable[tuple[str, Record]]) -> Iterator[Debt]:
    """Each once. Two alike on one sheet are two boons, and pair off with the other sheet's."""
    copies: defaultdict[tuple[str, str, str, date | None, int], list[tuple[Debt, Record]]]
    copies = defaultdict(list)
    for name, record in sheets:
        seen: Counter[object] = Counter()
        for boon in sorted(record.each("boon"), key=lambda each: each["description"]):
            partner, weight = work.name(boon["partner"]), work.name(boon["type"])
            if not partner:
                work.skip(f"{name}: a boon ({brief(weight)})", "It names nobody in the open.")
                continue
            bare = weight.lower().removesuffix("boon").strip()
            ranks = work.book.boons.ranks
            weight = known_as(weight, ranks) or known_as(bare, ranks) or weight
            debtor, creditor = (name, partner) if boon.flag("owed") else (partner, name)
            day = work.day(boon["date"], f"{name}, a boon")
            alike = debtor.casefold(), creditor.casefold(), weight.casefold(), day
            seen[alike] += 1
            copies[*alike, seen[alike]].append((Debt(debtor, creditor, weight, day), boon))
    for pair in copies.values():
        debt, boons = pair[0][0], [boon for _, boon in pair]
        terms = dict.fromkeys(work.split(boon["description"])[0] for boon in boons)
        secrets = dict.fromkeys(
            work.hidden(boon["type"], boon["partner"], boon["description"]) for boon in boons
        )
        said = paragraphs(*sorted(terms)), paragraphs(*sorted(secrets))
        yield Debt(debt.debtor, debt.creditor, debt.weight, debt.day, *said)


def _rows(record: Record, title: str) -> list[Record]:
    found = (each for each in record.each("traitlist") if each["name"].lower() == title.lower())
    return [trait for each in found for trait in each.each("trait")]


def _row_words(work: Unpacking, trait: Record) -> str:
    name, val, note = (work.name(trait[field]) for field in ("name", "val", "note"))
    times = f" ×{val}" if val not in ("", "1") else ""
    return f"{name}{times}{f' ({note})' if note else ''}" if name else ""


def things(work: Unpacking, root: Record) -> Iterator[Thing]:
    for item in root.each("item"):
        name = work.name(item["name"])
        if item["subtype"] == "User Information":
            why = "They are Grapevine's own help, and not things."
            work.count("placeholder item", "placeholder items", why)
            continue
        if not name:
            what = brief(work.opened(item["name"])) or "no name"
            work.skip(f"An item ({what})", "It has no name that players may read.")
            continue
        said = [work.split(item[text])[0] for text in ("appearance", "powers", "notes")]
        facts = [f"Level: {level}"] if (level := whole(item["level"])) else []
        for title in ("Tempers", "Abilities", "Availability"):
            if words := list(filter(None, (_row_words(work, row) for row in _rows(item, title)))):
                facts.append(f"{title}: {', '.join(words)}")
        yield Thing(
            name=name,
            kind=work.name(item["type"]),
            subtype=work.name(item["subtype"]),
            bonus=whole(item["bonus"]) or 0,
            damage=max(whole(item["amount"]) or 0, 0),
            damage_type=work.name(item["damage"]),
            conceal=work.name(item["conceal"]),
            negatives=[w for row in _rows(item, "Negatives") if (w := _row_words(work, row))],
            text=paragraphs(*said, "\n".join(facts)),
            secret=work.hidden(*(text for each in item.walk() for text in each.fields.values())),
        )


def evenings(work: Unpacking, root: Record) -> Iterator[Evening]:
    usual_place = root["usualplace"][:LONGEST_NAME]
    for game in (game for calendar in root.each("calendar") for game in calendar.each("game")):
        day = work.day(game["date"], "The calendar")
        if not day:
            work.count("game in the calendar", "games in the calendar", "There is no date.")
            continue
        when, where = game["time"] or root["usualtime"], game["place"] or usual_place
        starts = read_time(work.name(when))
        unread = f"Time: {work.name(when)}" if work.name(when) and starts is None else ""
        text = paragraphs(unread, work.split(game["notes"])[0])
        yield Evening(day, starts, work.name(where), text, work.hidden(when, where, game["notes"]))


def threads(work: Unpacking, root: Record) -> Iterator[Thread]:
    for count, plot in enumerate(root.each("plot"), 1):
        name = line(work.opened(plot["name"])) or f"Unnamed plot {count}"
        narrator = line(work.opened(plot["narrator"]))
        cast = [
            (work.name(row["name"]) or line(work.opened(row["name"])), work.opened(row["note"]))
            for row in _rows(plot, "Key Characters")
        ]
        parts = "\n".join(f"{who}: {note}" for who, note in cast if note)
        yield Thread(
            name=name,
            outline=paragraphs(
                work.opened(plot["outline"]), parts, narrator and f"Narrator: {narrator}"
            ),
            began=work.day(plot["start"], brief(name)),
            ended=work.day(plot["end"], brief(name)),
            characters=list(dict.fromkeys(who for who, _ in cast if who)),
            developments=[
                (work.day(each["date"], brief(name)), event)
                for each in plot.each("development")
                if (event := work.opened(each["event"]))
            ],
        )


def _audience(work: Unpacking, rumor: Record) -> tuple[Audience, str]:
    """Only what is certain reaches players. Any other audience is put in words, for staff."""
    if listed := work.name(rumor["list"]):
        trait = work.name(rumor["trait"])
        if listed.lower() not in ("influences", "influence"):
            return "other", f"Those with {trait} in {listed}"
        return "influence", known_as(trait, work.book.group["influence"].names, slips=True) or trait
    queries = rumor.each("query")
    clauses = [clause for query in queries for clause in query.each("clause")]
    category = whole(rumor["category"] or "0")
    if not clauses:
        if category == 0:
            return "everyone", ""
        return "other", dict(enumerate(CATEGORIES)).get(category or -1, "Not given")
    first = clauses[0]
    if len(clauses) == 1 and first["comp"] in EQUALS and not first.flag("negate"):
        field, sought = first["field"].lower(), work.name(first["find"])
        if field == "name" and sought:
            return "character", sought
        clan = known_as(sought, work.book.clans, slips=True)
        if (field == "clan" and sought) or (field == "group" and clan):
            return "clan", clan or sought
        if (field, sought.lower()) == ("playstatus", "active"):
            return "everyone", ""
    joint = " and " if queries[0].flag("all") or queries[0]["match"] == "all" else " or "
    return "other", line(joint.join(_clause_words(work, clause) for clause in clauses[:20]))


def _clause_words(work: Unpacking, clause: Record) -> str:
    comp = work.name(clause["comp"])
    negated = clause.flag("negate") or comp.startswith("!")
    comp = comp.removeprefix("!")
    verb = "is" if comp in EQUALS else "matches" if comp.isdigit() else comp
    figure = work.name(clause["val"]) if whole(clause["val"]) else ""
    words = f"{work.name(clause['field'])} {verb} {work.name(clause['find'])} {figure}".strip()
    return f"not ({words})" if negated else words


def hearsay(work: Unpacking, root: Record) -> Iterator[Hearsay]:
    for rumor in root.each("rumor"):
        levels = [each for each in rumor.each("subrumor") if each["body"].strip()]
        if not levels:
            work.count("rumour", "rumours", "There is a heading, but no text.")
            continue
        title = work.name(rumor["title"]) or "Untitled"
        audience, among = _audience(work, rumor)
        day, hidden = work.day(rumor["date"], brief(title)), work.hidden(rumor["title"])
        for each in levels:
            text, secret = work.split(each["body"])
            level = max(whole(each["level"]) or 0, 0)
            told = rumor.flag("done")
            yield Hearsay(
                title, text, day, audience, among, level, told, paragraphs(hidden, secret)
            )


def doings(work: Unpacking, root: Record) -> Iterator[Doing]:
    for action in root.each("action"):
        who = work.name(action["character"])
        day = work.day(action["date"], f"{brief(who)}, an action")
        for each in action.each("subaction") or [Record("subaction")]:
            if not (each["act"].strip() or each["results"].strip()):
                work.count("unused action", "unused actions", "Nothing was written there.")
            elif not who:
                work.skip(f"The action “{brief(work.name(each['act']))}”", "It names nobody.")
            else:
                yield Doing(
                    character=who,
                    day=day,
                    through=work.name(each["name"]) or "Personal",
                    text=work.split(each["act"])[0],
                    answer=work.split(each["results"])[0],
                    done=action.flag("done"),
                    secret=work.hidden(each["name"], each["act"], each["results"]),
                )
