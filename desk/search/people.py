"""Characters, what is on their sheets, and who plays them."""

from django.db.models import Q, TextField, Value
from django.db.models.functions import Coalesce, NullIf

from chronicle.figures import long_date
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


def characters(seek: Seeking) -> list[Hit]:
    readable = characters_for(seek.me)
    fields = ("name", "concept", *FACTS, "player__name", "coterie__name")
    sheets = [
        Hit(
            her.name,
            f"{seek.root}characters/{her.pk}/",
            dotted(
                her.clan or her.kind.title(),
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
        for her in seek.among(readable.select_related("player", "coterie"), *fields, order="name")
    ]
    others = faces(seek.me).exclude(pk__in=readable.values("pk"))
    public = [
        Hit(
            her.face,
            f"{seek.root}characters/{her.pk}/",
            dotted(f"Claims {her.claimed_clan or 'no clan'}", her.pronouns, her.end.title()),
        )
        for her in seek.among(others, "face", "claimed_clan", order="face")
    ]
    return sorted(sheets + public, key=lambda hit: not seek.query.is_in(hit.title))


def traits(seek: Seeking) -> list[Hit]:
    groups = {group.key: group for group in groups_of(seek.me.chronicle)}
    held = Trait.objects.filter(
        Q(rating__gt=0) | Q(earned__gt=0), character__in=characters_for(seek.me), group__in=groups
    ).values_list("name", "rating", "group", "character_id", "character__name")
    hits = []
    for name, rating, group, pk, who in seek.among(
        held, "name", beside=["character__name"], order="-rating"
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
        for each in seek.among(coteries_for(me), "name", order="name")
    ]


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
        for each in seek.among(me.chronicle.members.all(), "name", order="name")
    ]


def notes(seek: Seeking) -> list[Hit]:
    readable = all_notes_for(seek.me).select_related("character")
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
        for note in seek.among(readable, "text", beside=["character__name"])
    ]


def cards(seek: Seeking) -> list[Hit]:
    me, hits = seek.me, []
    # A card with no words of its own shows those of its entry in the catalogue.
    held = items_for(me).annotate(
        words=Coalesce(NullIf("text", Value("")), "ware__text", output_field=TextField())
    )
    fields = ("name", "words", "secret") if me.is_staff else ("name", "words")
    for item in seek.among(held, *fields, beside=["character__name"], order="name"):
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
        for ware in seek.among(wares_for(seek.me), "name", "text", "work", order="name")
    ]
