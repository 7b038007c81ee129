"""A legal character for each rulebook, worked out by hand, with every freebie unspent."""

from chronicle.models import Chronicle
from sheets.creation import services


def dots(group, **ratings):
    return {f"{group}:{name.replace('_', '-')}": rating for name, rating in ratings.items()}


WHO = {"name": "Nell", "clan": "Brujah"}
BLOOD = dots("disciplines", Celerity=2, Potence=1) | dots(
    "virtues", Conscience=3, Self_Control=4, Courage=3
)
LEGAL = {
    "table": {**WHO, **BLOOD, "predator_type": "Alleycat"}
    | dots("physical", Strength=5, Dexterity=3, Stamina=2)
    | dots("social", Charisma=3, Manipulation=3, Appearance=2)
    | dots("mental", Perception=2, Intelligence=2, Wits=2)
    | dots("talents", Alertness=3, Athletics=3, Brawl=3, Streetwise=3, Empathy=1)
    | dots("skills", Drive=3, Melee=3, Stealth=3)
    | dots("knowledges", Law=3, Politics=2)
    | dots("backgrounds", Generation=2, Resources=3),
    "live": {**WHO, **BLOOD}
    | dots("physical", Quick=3, Tough=2, Wiry=2)
    | dots("social", Witty=3, Charming=2)
    | dots("mental", Alert=2, Wily=1)
    | dots("abilities", Brawl=3, Dodge=2)
    | dots("backgrounds", Generation=2, Resources=3),
}


def written(game, author=None, *, for_staff=False, **picks):
    author = author or game.player
    draft = services.begin(author, for_staff=for_staff)
    picks = LEGAL[game.chronicle.rulebook] | picks
    return services.save_step(author, draft, "who", picks, seen=0, page="test")


def submitted(game, author=None, **picks):
    draft = written(game, author, **picks)
    services.submit(draft.author, draft, seen=draft.revision)
    draft.refresh_from_db()
    return draft


def house_rule(game, **creation):
    """Behind the journal's back, so `differences` no longer applies."""
    Chronicle.objects.filter(slug=game.slug).update(house_rules={"creation": creation})
