"""Filed actions, through the real services."""

from chronicle import clock
from downtime.filed import services
from downtime.filed.models import Filing
from tests.support.game import fresh


def filed(game, character, period, words="She watches the depot.", kind="investigate", **more):
    plan = services.Plan(kind, words, **more)
    return services.file(character.player or game.storyteller, character, period, plan)


def answered(game, filing, answer="Two men carry out a long box.", note=""):
    held = {"answer": answer, "note": note, "ready": True, "edition_answered": filing.edition}
    by = {"answered_by": game.storyteller, "answered_at": clock.now()}
    Filing.objects.filter(pk=filing.pk).update(**held, **by)
    return fresh(filing)
