from datetime import timedelta

import pytest

from chronicle import clock
from chronicle.models import Notice
from chronicle.periods.reading import current
from chronicle.refusal import Refusal
from salon.actions import filing, joins, reading
from tests.salon.actions.steps import banks, files, holder, period_ends, report_of, told
from tests.sheets.purchases.steps import undo
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh
from tests.support.periods import closed, opened


def form_url(game, her, verb, period=None):
    period = period or current(game.chronicle) or opened(game)
    return game.url("file_influence", period.pk, her.pk, verb) + "?sphere=Street"


def her_page(game, her):
    return words(game.client(her.player).get(game.url("influence_actions")))


def test_she_files_edits_and_withdraws_from_her_page(game, ada):
    client = game.client(ada.player)
    assert "1 of 2 points left" in words(fill(client, form_url(game, ada, "grow"), points=1))
    first = reading.filed_in(current(game.chronicle)).get()
    page = fill(client, game.url("edit_influence", first.pk), points=2, words="Bribes")
    assert "0 of 2 points left" in words(page) and "Bribes" in words(page)
    filing.withdraw(ada.player, reading.filed_in(first.period).get())
    assert "2 of 2 points left" in her_page(game, ada)
    assert not game.differences()


@pytest.mark.parametrize(
    ("sphere", "verb", "points", "refusal"),
    [
        ("Street", "grow", 3, "costs 3 points; she has 2 left"),
        ("Street", "grow", 0, "at least 1"),
        ("Police", "grow", 1, "holds nothing in Police"),
        ("Street", "attack", 1, "needs a holder"),
        ("Street", "trace", 1, "earlier report"),
        ("Street", "favour", 1, "Say what she asks for"),
    ],
)
def test_a_refusal_names_the_rule(game, ada, sphere, verb, points, refusal):
    with pytest.raises(Refusal, match=refusal):
        files(game, ada, sphere, verb, points)


def test_lent_points_are_hers_to_spend_but_not_on_a_higher_favour_or_a_loan(game, ada, bea):
    files(game, holder(game, "Cy", Street=4), "Street", "lend", 4, ada)
    with pytest.raises(Refusal, match="no higher than her own level"):
        files(game, ada, "Street", "favour", 3, words="Pistols")
    with pytest.raises(Refusal, match="only her own points"):
        files(game, ada, "Street", "lend", 4, bea)
    with pytest.raises(Refusal, match="multiple of 2"):
        files(game, bea, "Street", "lend", 3, ada)
    files(game, ada, "Street", "grow", 4)
    assert "0 of 4 points left" in her_page(game, ada) and "Cy" not in her_page(game, ada)


def test_a_withdrawn_loan_warns_the_borrower_and_is_cut_at_the_close(game, ada, bea):
    loan = files(game, bea, "Street", "lend", 2, ada)
    files(game, ada, "Street", "grow", 3)
    filing.withdraw(bea.player, loan)
    notice = Notice.objects.filter(member=ada.player).latest("pk").text
    assert "more than she can pay for" in notice and "Bea" not in notice
    assert "She has filed 1 more than she now has" in her_page(game, ada)
    period_ends(game)
    assert banks(ada, "Street") == (2, 0)
    assert told(ada, "did")[0].startswith("She grew by 2. She had filed 3.")


def test_filing_late_keeps_her_text_and_says_why(game, ada):
    client, url = game.client(ada.player), form_url(game, ada, "favour")
    drawn, period = form_on(client.get(url)), current(game.chronicle)
    with clock.stopped_at(period.deadline + timedelta(seconds=1)):
        page = words(client.post(url, drawn | {"words": "A long and careful request"}))
    assert "A long and careful request" in page and f"{period} closed on" in page
    assert not reading.filed_in(period)


def test_nothing_is_withdrawn_after_the_close(game, ada):
    action = files(game, ada, "Street", "grow", 1)
    closed(game, action.period)
    with pytest.raises(Refusal, match="closed on"):
        filing.withdraw(ada.player, action)


def test_a_storyteller_files_late_only_as_an_override(game, ada):
    late = {"period": closed(game), "by": game.storyteller}
    with pytest.raises(Refusal, match="closed on"):
        files(game, ada, "Street", "grow", 1, **late)
    with pytest.raises(Refusal, match="closed on"):
        files(game, ada, "Street", "grow", 1, period=late["period"], regardless="Please")
    files(game, ada, "Street", "grow", 1, regardless="Her phone died", **late)
    assert game.last_entry().override


def test_a_stale_edit_is_refused(game, ada):
    first = files(game, ada, "Street", "grow", 1)
    files(game, ada, "Street", "grow", 2, replacing=first)
    with pytest.raises(Refusal, match="edited or withdrawn since"):
        files(game, ada, "Street", "grow", 1, replacing=first)


def test_a_hidden_holder_is_refused_in_the_same_words_as_one_who_holds_nothing(game, ada, bea):
    files(game, bea, "Street", "conceal", 1)
    period_ends(game)
    refusals = set()
    for target in (bea, holder(game, "Cy")):
        with pytest.raises(Refusal) as refused:
            files(game, ada, "Street", "attack", 1, target)
        refusals.add(str(refused.value))
    assert len(refusals) == 1
    assert "Bea" not in game.client(ada.player).get(form_url(game, ada, "attack")).text


def test_a_loan_to_one_who_holds_nothing_is_refused_only_where_she_could_know(game, ada, bea):
    nobody = holder(game, "Cy")
    with pytest.raises(Refusal, match="knows of no holder"):
        files(game, ada, "Street", "lend", 2, nobody)
    files(game, bea, "Street", "conceal", 1)
    period_ends(game)
    files(game, ada, "Street", "lend", 2, nobody)
    period_ends(game)
    assert told(ada) == ["She lent 1 point to Cy."]


def test_a_trace_gives_her_a_name_to_attack(game, ada, bea):
    files(game, bea, "Street", "conceal", 1)
    files(game, bea, "Street", "attack", 1, ada)
    period_ends(game)
    clue = report_of(ada).clues.get()
    with pytest.raises(Refusal, match="not an open trail of hers"):
        files(game, bea, "Street", "trace", 1, clue=clue)
    files(game, ada, "Street", "trace", 2, clue=clue)
    files(game, bea, "Street", "conceal", 3)
    period_ends(game)
    assert told(ada, "did")[0].endswith("“Someone attacked her with 1.” It was Bea.")
    assert not reading.open_clues(ada)
    assert files(game, ada, "Street", "attack", 2, bea).target == bea


def test_staff_file_for_a_storyteller_character_against_any_holder(game):
    elder = holder(game, "Elder", played=False, acknowledged=False, Street=4)
    holder(game, "Ghost", played=False, revealed=False, Street=1)
    client = game.client(game.storyteller)
    assert "Elder Street 4" in words(client.get(game.url("influence_actions")))
    page = fill(client, form_url(game, elder, "attack"), target="Ghost", points=2)
    assert "Attack 2 On Ghost" in words(page) and not game.last_entry().override


def test_reversing_an_edit_brings_back_her_words(game, ada):
    first = files(game, ada, "Street", "favour", 1, words="Gossip")
    files(game, ada, "Street", "favour", 2, words="Contraband", replacing=first)
    undo(game, game.last_entry())
    assert [each.words for each in reading.filed_in(first.period)] == ["Gossip"]


def test_a_withdrawal_is_not_reversed_once_she_has_filed_the_same_again(game, ada):
    first = files(game, ada, "Street", "grow", 1)
    filing.withdraw(ada.player, first)
    withdrawal = game.last_entry()
    files(game, ada, "Street", "grow", 1)
    with pytest.raises(Refusal, match="filed that Grow in Street again"):
        undo(game, withdrawal)
    assert fresh(first).points == 0


def test_home_reminds_a_holder_until_she_files(game, ada):
    assert not joins.waiting_for(ada.player)
    opened(game)
    assert [each.what for each in joins.waiting_for(ada.player)] == ["Ada has influence to spend"]
    files(game, ada, "Street", "grow", 1)
    assert not joins.waiting_for(ada.player)


def latest_notice(her):
    return Notice.objects.filter(member=her.player).latest("pk").text


def test_reversing_a_loan_tells_the_borrower_without_naming_the_lender(game, ada, bea):
    files(game, bea, "Street", "lend", 2, ada)
    lent = game.last_entry()
    files(game, ada, "Street", "grow", 3)
    undo(game, lent)
    notice = latest_notice(ada)
    assert notice.startswith("Ada now has 0 points of Street on loan")
    assert "more than she can pay for" in notice and "Bea" not in notice


def test_reversing_a_loans_withdrawal_tells_the_borrower_that_it_is_back(game, ada, bea):
    filing.withdraw(bea.player, files(game, bea, "Street", "lend", 2, ada))
    undo(game, game.last_entry())
    assert latest_notice(ada).startswith("Ada now has 1 point of Street on loan")


def test_editing_a_loan_into_another_action_tells_the_borrower(game, ada, bea):
    files(game, bea, "Street", "grow", 2, replacing=files(game, bea, "Street", "lend", 2, ada))
    assert latest_notice(ada).startswith("Ada now has 0 points of Street on loan")


def test_the_audit_names_an_attacks_target_to_staff_and_to_no_player(game, ada, bea):
    files(game, bea, "Street", "attack", 1, ada)
    entry = game.url("entry", game.last_entry().pk)
    for member in (game.storyteller, game.auditor):
        assert "On Ada" in words(game.client(member).get(entry))
    hers = words(game.client(bea.player).get(game.url("history", bea.pk)))
    assert "Attack in Street" in hers and "Ada" not in hers
    assert "Attack" not in words(game.client(ada.player).get(game.url("history", ada.pk)))
