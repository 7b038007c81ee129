"""Characters, what is on their sheets, and who plays them."""

from collections.abc import Sequence

from django.db import connection
from django.db.models import Q, TextField, Value
from django.db.models.functions import Coalesce, NullIf

from chronicle.figures import long_date
from chronicle.models import Member
from chronicle.prepared import Rows
from desk.search.seeking import Hit, Seeking, asking, dotted
from sheets.characters.models import State
from sheets.characters.reading import characters_for
from sheets.coteries.reading import coteries_for
from sheets.items.display import item_card
from sheets.items.models import Listing
from sheets.items.reading import items_for, wares_for
from sheets.models import Trait
from sheets.notes.reading import all_notes_for
from sheets.roster.listing import faces
from sheets.traits.display import groups_of

FACTS = {
    "known_as": "Known as",
    "clan": "Clan",
    "sire": "Sire",
    "nature": "Nature",
    "demeanor": "Demeanor",
    "predator_type": "Predator type",
    "path": "Path",
    "claimed_clan": "Claims",
}
ON_A_SHEET = ("name", "concept", *FACTS, "player__name", "coterie__name")


def _sheets(me: Member) -> Rows:
    readable = characters_for(me).select_related("player", "coterie")
    return readable.only(*ON_A_SHEET, "kind", "state")


def _others(me: Member) -> Rows:
    if me.is_staff and not me.shut_out_of:
        return faces(me).none()
    return faces(me).exclude(pk__in=characters_for(me).values("pk"))


def characters(seek: Seeking) -> list[Hit]:
    sheets = [
        Hit(
            her.name,
            f"{seek.root}characters/{her.pk}/",
            dotted(
                her.clan or seek.me.chronicle.book.words.put(her.kind.title()),
                her.player or "Storytellers",
                her.coterie,
                her.state != State.IN_PLAY and her.get_state_display(),
            ),
            [
                her.concept,
                *(
                    f"{label}: {fact}"
                    for field, label in FACTS.items()
                    if field != "clan" and seek.query.touches(fact := getattr(her, field))
                ),
            ],
        )
        for her in seek.among(_sheets, *ON_A_SHEET, order="name")
    ]
    public = [
        Hit(
            her.face,
            f"{seek.root}characters/{her.pk}/",
            dotted(f"Claims {her.claimed_clan or 'no clan'}", her.pronouns, her.end.title()),
        )
        for her in seek.among(_others, "face", "claimed_clan", order="face")
    ]
    return sorted(sheets + public, key=lambda hit: not seek.query.is_in(hit.title))


def _trait_names(chronicle_id: int, groups: Sequence[str]) -> set[str]:
    """Skips through the index from each name to the next, where DISTINCT would read every trait."""
    sql = f"""SELECT name FROM (
        WITH RECURSIVE names (of_group, name) AS (
            SELECT column1, CAST('' AS TEXT) FROM (VALUES {", ".join(["(%s)"] * len(groups))}) AS v
            UNION ALL
            SELECT of_group, (
                SELECT CAST(MIN(trait.name) AS TEXT) FROM {Trait._meta.db_table} AS trait
                WHERE chronicle_id = %s AND "group" = of_group AND trait.name > names.name
            ) FROM names WHERE name IS NOT NULL
        )
        SELECT name FROM names
    ) AS found WHERE name > ''
    """
    with connection.cursor() as cursor:
        cursor.execute(sql, [*groups, chronicle_id])
        return {name for (name,) in cursor.fetchall()}


def _held(me: Member, names: tuple[str, ...] | None = None) -> Rows:
    groups = [group.key for group in groups_of(me.chronicle)]
    held = Trait.objects.filter(
        Q(rating__gt=0) | Q(earned__gt=0), character__in=characters_for(me), group__in=groups
    ).values_list("name", "rating", "group", "character_id", "character__name")
    return held if names is None else held.filter(chronicle=me.chronicle_id, name__in=names)


def traits(seek: Seeking) -> list[Hit]:
    groups = {group.key: group for group in groups_of(seek.me.chronicle)}
    given = []
    if seek.me.is_staff:
        # A whole cast has few names among its traits, and matching one is what takes the time.
        names = _trait_names(seek.me.chronicle_id, list(groups))
        given = [("", *filter(seek.query.touches, names))]
    hits = []
    for name, rating, group, pk, who in seek.among(
        _held, "name", beside=["character__name"], order="-rating", given=given
    ):
        if not rating:
            name += ", earned but unpaid"
        elif groups[group].style != "named":
            name += f" {rating}"
        elif rating > 1:
            name += f" ×{rating}"
        hits.append(Hit(name, f"{seek.root}characters/{pk}/", dotted(who, groups[group].title)))
    return hits


def coteries(seek: Seeking) -> list[Hit]:
    me = seek.me
    return [
        Hit(each.name, me.url("coterie", each.pk) if me.is_storyteller else me.url("coteries"))
        for each in seek.among(coteries_for, "name", order="name")
    ]


def _members(me: Member) -> Rows:
    return Member.objects.filter(chronicle_id=me.chronicle_id)


def members(seek: Seeking) -> list[Hit]:
    me = seek.me
    if not me.is_staff:
        return []
    return [
        Hit(
            each.name,
            me.url("member", each.pk)
            if me.is_storyteller
            else me.url("members") + asking(each.name),
            each.standing.title(),
        )
        for each in seek.among(_members, "name", order="name")
    ]


def _notes(me: Member) -> Rows:
    return all_notes_for(me).select_related("character")


def notes(seek: Seeking) -> list[Hit]:
    return [
        Hit(
            f"On {note.character}",
            f"{seek.me.url('notes', note.character_id)}?before={note.pk + 1}",
            dotted(
                note.author,
                long_date(note.at.astimezone(seek.me.chronicle.zone).date()),
                note.plot_secret and "A plot secret",
            ),
            [note.text],
        )
        for note in seek.among(_notes, "text", beside=["character__name"])
    ]


def _cards(me: Member) -> Rows:
    # A card with no words of its own shows those of its entry in the catalogue.
    return items_for(me).annotate(
        words=Coalesce(NullIf("text", Value("")), "ware__text", output_field=TextField())
    )


def cards(seek: Seeking) -> list[Hit]:
    me, hits = seek.me, []
    fields = ("name", "words", "secret") if me.is_staff else ("name", "words")
    for item in seek.among(_cards, *fields, beside=["character__name"], order="name"):
        card = item_card(me.chronicle, item)
        url = me.url("items", item.character_id) if item.character_id else me.url("item_box")
        texts = [card.text, f"Staff note: {item.secret}" if me.is_staff and item.secret else ""]
        holder = item.character or "The storytellers' box"
        hits.append(Hit(card.name, url, dotted(holder, card.kind), texts))
    return hits


def equipment(seek: Seeking) -> list[Hit]:
    return [
        Hit(
            ware.name,
            seek.me.url("equipment")
            + asking(ware.name)
            + ("&shelf=withdrawn" if ware.listing == Listing.WITHDRAWN else ""),
            dotted(ware.get_shelf_display(), ware.listing == Listing.WITHDRAWN and "Withdrawn"),
            [ware.text, ware.work],
        )
        for ware in seek.among(wares_for, "name", "text", "work", order="name")
    ]
