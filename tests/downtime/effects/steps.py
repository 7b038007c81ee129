"""Short ways to file an action, answer it, and attach effects to the answer."""

from decimal import Decimal

from chronicle.house_rules.services import change_rule
from chronicle.models import Notice
from chronicle.periods.reading import current, latest
from downtime.effects import services
from downtime.effects.forecast import problems
from downtime.effects.models import Effect
from downtime.effects.releasing import Answers
from downtime.filed import services as filed
from downtime.filed.models import Filing
from downtime.periods.services import release_period
from tests.support.game import fresh
from tests.support.periods import closed, opened


def answered(game, her, answer="It goes well.", *, ready=True, period=None, **options):
    period = period or current(game.chronicle) or opened(game, "June")
    plan = filed.Plan("investigate", "She asks about.")
    author = game.storyteller if options else her.player or game.storyteller
    filing = filed.file(author, her, period, plan, **options)
    held = {"answer": answer, "ready": ready, "answered_by": game.storyteller}
    Filing.objects.filter(pk=filing.pk).update(**held)
    return fresh(filing)


def attach(game, filing, sort, *, by=None, override="", **terms):
    effect = Effect(sort=sort, **terms)
    return services.attach(by or game.storyteller, filing, effect, override=override)


def xp(game, filing, amount, **options):
    return attach(game, filing, "xp", xp=Decimal(amount), **options)


def influence(game, filing, sphere, **options):
    return attach(game, filing, "background", heading="influence", name=sphere, **options)


def release(game, *, by=None, **options):
    if running := current(game.chronicle):
        closed(game, running)
    return release_period(by or game.storyteller, latest(game.chronicle), **options)


def forecast(game):
    period = latest(game.chronicle)
    found = problems(period, Answers(period).effects, game.auditor)
    return [(each.effect.pk, each.said) for each in found]


def cap_at(game, most):
    game.storyteller.chronicle = game.chronicle
    change_rule(game.storyteller, ("advancement", "monthly_cap"), most, reason="Agreed")


def notices(member):
    return list(Notice.objects.filter(member=member).order_by("pk").values_list("text", flat=True))
