"""The audit shows a lone storyteller's answers to her own character's actions."""

from dataclasses import asdict

from chronicle.models import Role
from downtime.effects.releasing import release_of
from downtime.queue.services import Basis, answer
from salon.rumours.rules import Aim
from sheets.blood.ghouls import make_ghoul
from tests.downtime.effects.steps import answered, attach, release, xp
from tests.support.game import fresh


def test_the_release_of_her_answer_to_her_own_character_is_flagged(game):
    answered(game, game.character(player=game.storyteller))
    assert release_of(release(game)).own_character


def test_a_release_is_not_flagged_for_a_draft_or_for_anyone_elses_answer_or_character(game):
    own = game.character("Own", player=game.storyteller)
    answered(game, own, ready=False)
    answered(game, game.character())
    colleague, left = game.member("second", Role.STORYTELLER), answered(game, own)
    answer(colleague, left, "It goes badly.", ready=True, basis=Basis.of(left))
    assert not release_of(release(game, unanswered=True)).own_character


def test_every_sort_of_effect_on_her_own_action_is_flagged(game):
    own = game.character("Own", player=game.storyteller, acknowledged=True, traits={"Status": 1})
    bea = game.character("Bea", traits={"Status": 3})
    ghoul = make_ghoul(game.storyteller, own, "Tom", scene="A bar")
    game.turn()
    filing = answered(game, own)
    effects = [
        xp(game, filing, 1),
        attach(game, filing, "money", cents=30_00),
        attach(game, filing, "money", cents=-5_00),
        attach(game, filing, "background", heading="backgrounds", name="Contacts"),
        attach(game, filing, "status", text="For the ball", granted_by=bea),
        attach(game, filing, "item", name="A brass key"),
        attach(game, filing, "rumour", text="Own pries", aimed=asdict(Aim(characters=(bea.pk,)))),
        attach(game, filing, "hold", ghoul=ghoul),
    ]
    release(game)
    assert [str(each) for each in effects if not fresh(each).entry.own_character] == []
