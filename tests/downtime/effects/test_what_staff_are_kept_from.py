from chronicle.models import Member, Role
from tests.downtime.effects.steps import answered, attach
from tests.salon.offices.steps import kindred, seat
from tests.support.filling import words
from tests.support.game import fresh


def read(game, reader, route, pk):
    response = game.client(fresh(reader)).get(game.url(route, pk))
    assert response.status_code == 200
    return words(response)


def shut_out_colleague(game, her):
    colleague = game.member("second", Role.STORYTELLER)
    Member.objects.filter(pk=colleague.pk).update(shut_characters=[her.pk])
    return colleague


def grant(game, giver, **options):
    filing = answered(game, kindred(game, "Ada", player=game.player))
    attach(game, filing, "status", granted_by=giver, heading="Prince", text="For it", **options)
    return filing


def test_an_overridden_rule_does_not_name_a_giver_to_one_who_is_shut_out_of_her(game):
    seat(game, kindred(game, "Augusta", "Just"), "Prince")
    giver = kindred(game, "Ysolde", "Just")
    filing = grant(game, giver, override="A usurper")
    colleague = shut_out_colleague(game, giver)
    for page in (("effects", filing.pk), ("release_period", filing.period_id)):
        assert "Ysolde does not hold the office" in read(game, game.storyteller, *page)
        text = read(game, colleague, *page)
        assert "Ysolde" not in text and "A usurper" in text


def test_nor_does_a_rule_that_the_effect_has_come_to_break(game):
    giver = kindred(game, "Ysolde", "Just")
    filing = grant(game, giver)
    seat(game, kindred(game, "Augusta", "Just"), "Prince")
    page = ("release_period", filing.period_id)
    assert "Ysolde does not hold the office" in read(game, game.storyteller, *page)
    text = read(game, shut_out_colleague(game, giver), *page)
    assert "Ysolde" not in text and "shut out of does not hold the office" in text


def test_the_release_does_not_tell_her_that_her_own_action_has_a_draft_answer(game):
    colleague = game.member("second", Role.STORYTELLER)
    filing = answered(game, game.character(player=colleague), ready=False)
    page = ("release_period", filing.period_id)
    assert "A draft answer" in read(game, game.storyteller, *page)
    text = read(game, colleague, *page)
    assert "She asks about." in text and "A draft answer" not in text
