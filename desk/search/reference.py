"""The rules, and the app's own pages."""

import json
from functools import lru_cache
from typing import NamedTuple

from chronicle.house_rules.articles import articles_of
from chronicle.house_rules.outline import in_words, outline
from chronicle.house_rules.reference import chapters
from chronicle.members.access import EVERYONE, SCENE_RUNNERS, STAFF, STORYTELLERS
from chronicle.models import Chronicle, Member, Role, System
from chronicle.prepared import Rows
from chronicle.rulebooks.makeup import Subject
from desk.search.seeking import Hit, Seeking, dotted


class Page(NamedTuple):
    title: str
    path: str
    # Other words that someone might look for it by.
    about: str = ""
    roles: tuple[Role, ...] = EVERYONE
    # It needs any one of these.
    systems: tuple[System, ...] = ()
    needs_xp: bool = False
    needs: Subject | None = None


HOLDINGS, HUNTING, INFLUENCE = (System.HOLDINGS,), (System.HUNTING,), (System.INFLUENCE,)
PAGES = (
    Page("Home", ""),
    Page("Your sheet", "sheet/"),
    Page("Characters", "characters/", "The roster"),
    Page("Make a character", "characters/new/", "New character", (Role.PLAYER, *SCENE_RUNNERS)),
    Page("Drafts", "characters/drafts/", "Characters in the making"),
    Page("Award XP", "characters/award/", "Experience", STORYTELLERS, needs_xp=True),
    Page("Lapsed ghouls and retainers", "characters/lapsed/", "", STAFF, needs="people"),
    Page("Coteries", "coteries/"),
    Page("Equipment", "equipment/", "The catalogue: buy weapons and gear"),
    Page("The storytellers' box", "equipment/box/", "Item cards that nobody holds", STAFF),
    Page("Sins waiting for a roll", "sins/", "Conscience and Humanity", STAFF, needs="beast"),
    Page("The Rounds", "rounds/", "The town map and holdings", systems=HOLDINGS),
    Page("Thefts", "rounds/thefts/", systems=HOLDINGS),
    Page("Hunt", "hunt/", "Feeding and blood", systems=HUNTING),
    Page("Standing orders", "hunt/orders/", "Feeding while away", systems=HUNTING),
    Page("Hunting pressure", "hunt/pressure/", "", STAFF, HUNTING),
    Page("Ground", "ground/", "The register of hunting ground", systems=HUNTING),
    Page("Downtime", "downtime/", "File an action; periods and deadlines"),
    Page("Past actions", "downtime/actions/", "Downtime and its answers"),
    Page("Actions to answer", "downtime/queue/", "The downtime queue", STAFF),
    Page("Nights", "nights/", "The settlement of each night"),
    Page("Town editor", "town/", "Districts, fiefs, sites, map", STORYTELLERS, HOLDINGS + HUNTING),
    Page("Court", "salon/status/", "Status, offices and the order of precedence"),
    Page("Influence", "salon/", "The ledger of spheres", systems=INFLUENCE),
    Page("Influence actions", "salon/actions/", systems=INFLUENCE),
    Page("Boons", "salon/boons/", "Debts and prestation"),
    Page("Rumours", "salon/rumours/"),
    Page("Calendar", "games/", "Games, and who is coming"),
    Page("Tonight", "games/tonight/", "The door, your pass, and raising a hand"),
    Page("Fights", "combat/", "Combat and challenges"),
    Page("Plots", "plots/", "Threads and secrets", SCENE_RUNNERS),
    Page("Karma", "karma/", "Chapters, gains, tokens and the auction", systems=(System.KARMA,)),
    Page("Note a gain", "karma/gains/new/", "Pencilled Status", systems=(System.KARMA,)),
    Page("Hidden Obligations", "karma/hidden/", "Karma", STORYTELLERS, (System.KARMA,)),
    Page("The Book of Lineage", "heritage/lineage/", "Sires, childer", systems=(System.HERITAGE,)),
    Page("Heritage", "heritage/", "The elders' card game; legacies", systems=(System.HERITAGE,)),
    Page("Your diary", "diary/"),
    Page("Paper", "paper/", "Print sheets and cards as PDF"),
    Page("Queue", "queue/", "Everything waiting for an answer", STORYTELLERS),
    Page("Audit", "audit/", "The journal of every change", STAFF),
    Page("Worth a look", "audit/look/", "For the auditor", STAFF),
    Page("Status report", "audit/status/", "For the auditor", STAFF),
    Page("Checked sheets", "audit/checked/", "For the auditor", STAFF),
    Page("The rules", "rules/", "Costs, tables and house rules"),
    Page("Inbox", "inbox/", "Notices"),
    Page("Notices by mail", "inbox/mail/", "Email and the daily digest"),
    Page("Announcements", "announcements/"),
    Page("Import", "import/", "Grapevine and spreadsheets", STORYTELLERS),
    Page("Export", "export/", "Download sheets or the whole chronicle"),
    Page("Tokens for bots", "tokens/", "The API"),
    Page("Outbox", "outbox/", "Mail and Discord", STORYTELLERS),
    Page("Members", "members/", "Invitations, roles and password resets", STAFF),
    Page("Settings", "settings/", "Pace, feeding and systems", STORYTELLERS),
    Page("First steps", "first-steps/", "The checklist for getting started", STORYTELLERS),
    Page("Clockwork", "clockwork/", "What is stuck or overdue; server status and health", STAFF),
    Page("A player's view", "view/", "", STAFF),
    Page("Shut-outs", "shut-out/", "Keep staff out of a plot or a character", STAFF),
    Page("Without signal", "offline/", "Read offline, and install the app"),
    Page("More", "more/", "Your account; sign out"),
)


def pages(seek: Seeking) -> list[Hit]:
    me, query = seek.me, seek.query
    hits = [
        Hit(page.title, seek.root + page.path, page.about)
        for page in PAGES
        if me.role in page.roles
        and (me.chronicle.book.karma.uses_xp or not page.needs_xp)
        and (not page.systems or any(each in me.chronicle.systems for each in page.systems))
        and (not page.needs or getattr(me.chronicle.book.has, page.needs))
        and query.is_in(page.title, page.about)
    ]
    return sorted(hits, key=lambda hit: not query.is_in(hit.title))


@lru_cache(maxsize=16)
def _settings(rulebook: str, house_rules: str, systems: tuple[str, ...]) -> list[Hit]:
    """Every chapter, then the house rules, then the rest. Addresses are within the chronicle."""
    like_hers = Chronicle(
        rulebook=rulebook, house_rules=json.loads(house_rules), systems=list(systems)
    )
    found = chapters(like_hers, outline(rulebook, like_hers.book))
    leaves = [leaf for chapter in found for leaf in chapter.leaves()]
    return [Hit(each.title, f"rules/{each.path[0]}/", "A chapter") for each in found] + [
        Hit(
            " › ".join(leaf.titles[1:]),
            f"rules/{leaf.path[0]}/",
            dotted(leaf.titles[0], leaf.changed and "House rule"),
            [in_words(leaf.value)],
        )
        for leaf in sorted(leaves, key=lambda leaf: not leaf.changed)
    ]


def _articles(me: Member) -> Rows:
    return articles_of(me.chronicle)


def rules(seek: Seeking) -> list[Hit]:
    me, chronicle = seek.me, seek.me.chronicle
    hits = [
        Hit(each.title, me.url("article", each.pk), "House rule", [each.text])
        for each in seek.among(_articles, "title", "text", order="title")
    ]
    changes = json.dumps(chronicle.house_rules, sort_keys=True)
    for each in _settings(chronicle.rulebook, changes, tuple(chronicle.systems)):
        if len(hits) >= seek.most:
            break
        if seek.query.is_in(each.title, each.about, *each.texts):
            hits.append(Hit(each.title, seek.root + each.url, each.about, each.texts))
    return hits
