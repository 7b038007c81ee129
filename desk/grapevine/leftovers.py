"""The account of every record that is not taken."""

from desk.grapevine.records import OTHER_CREATURES, TAKEN, Record
from desk.grapevine.unpacking import Unpacking, brief

READ = (*TAKEN, "player", "calendar", "item", "plot", "rumor", "action")
NAMED = {
    **{
        kind: (kind.replace("kueijin", "Kuei-jin"), "Only vampires, ghouls and mortals are taken.")
        for kind in OTHER_CREATURES
    },
    "location": ("location", "Places here belong to the town, which has its own editor."),
    "rote": ("rote", "Rotes are for mages."),
}
# Every game comes with dozens of these.
STOCK = {
    "query": ("saved query", "saved queries", "They are searches for Grapevine's own lists."),
    "template": ("print template", "print templates", "They name files on the PC that saved it."),
    "award": ("preset award", "preset awards", "They are presets, and gave nobody any XP."),
    "aprsettings": (
        "set of action and rumour settings",
        "sets of action and rumour settings",
        "The house rules govern those here.",
    ),
}


def account_for(work: Unpacking, root: Record) -> None:
    for record in root.parts:
        if record.kind in NAMED:
            kind, why = NAMED[record.kind]
            work.skip(f"{brief(work.name(record['name'])) or 'Unnamed'} ({kind})", why)
        elif record.kind in STOCK:
            work.count(*STOCK[record.kind])
        elif record.kind not in READ:
            work.skip(f"Records called “{brief(record.kind)}”", "Grapevine 3 has no such record.")
    for player in root.each("player"):
        if any(player[field].strip() for field in ("id", "email", "phone", "address", "notes")):
            why = "A player claims her characters by a link, and gives her own details."
            work.count(
                "player's contact details and notes", "players' contact details and notes", why
            )
        points = player.each("experience")
        if any(each.parts or each["earned"].strip("0.,") for each in points):
            work.count("player's points", "players' points", "XP here belongs to a character.")
        if player["position"].lower() not in ("", "player"):
            what = f"{brief(work.name(player['name']))} as {brief(work.name(player['position']))}"
            work.skip(what, "A storyteller gives out roles on the Members page.")
    links = sum(len(each.parts) for each in root.walk() if each.kind == "linklist")
    why = "Each is taken, but not the pointers between them."
    work.count(
        "link of an action or a plot", "links between actions, plots and rumours", why, links
    )
    if any(root[field] for field in ("chronicle", "website", "email", "phone", "description")):
        what = "The game's own name, description and contact details"
        work.skip(what, "This chronicle keeps its own.")
