import pytest

from chronicle.rulebooks.shelf import rulebook
from salon.boons import rules
from salon.boons.rules import Move, Side, Stage, Standing

BOOK = rulebook("live").boons
DEBTOR, CREDITOR = Side.DEBTOR, Side.CREDITOR


def moves(standing, side, book=BOOK, **more):
    return " ".join(
        move for move in rules.PARTIES if not rules.obstacle(book, standing, move, side, **more)
    )


@pytest.mark.parametrize("name", ["live", "table"])
def test_the_ranks_run_from_trivial_to_life_and_major_or_above_costs_status(name):
    book = rulebook(name).boons
    worths = [(rank, rules.worth(book, rank)) for rank in rules.ranks(book)]
    assert worths == [("trivial", 1), ("minor", 2), ("major", 3), ("blood", 4), ("life", 5)]
    assert rules.grave_ranks(book) == ["major", "blood", "life"]


@pytest.mark.parametrize(
    ("standing", "debtors", "creditors"),
    [
        (Standing("proposed", awaits="debtor"), "confirm decline", "withdraw"),
        (Standing("proposed", awaits="creditor"), "withdraw", "confirm decline"),
        (Standing("owed"), "claim dispute", "call repay transfer forgive dispute"),
        (Standing("called"), "claim dispute", "repay transfer forgive break dispute"),
        (Standing("called", claimed=True), "dispute", "repay deny forgive dispute"),
        (Standing("broken"), "claim dispute", "repay forgive dispute"),
        (Standing("broken", ruled=True), "claim", "repay forgive"),
        (Standing("broken", punished=True), "claim", "repay forgive"),
        (Standing("called", disputed_by="debtor"), "drop", "repay forgive"),
        (Standing("owed", disputed_by="creditor"), "", "repay forgive drop"),
        (
            Standing("broken", registered=False, ruled=True),
            "claim register",
            "repay forgive register",
        ),
        *[(Standing(stage, registered=False), "", "") for stage in rules.OVER],
    ],
)
def test_each_side_has_these_moves_and_no_others(standing, debtors, creditors):
    assert (moves(standing, DEBTOR), moves(standing, CREDITOR)) == (debtors, creditors)


@pytest.mark.parametrize(
    ("before", "move", "after"),
    [
        (Standing("proposed", awaits="debtor"), Move.CONFIRM, Standing("owed")),
        (Standing("proposed", awaits="debtor"), Move.DECLINE, Standing("declined")),
        (Standing("proposed", awaits="creditor"), Move.WITHDRAW, Standing("withdrawn")),
        (Standing("owed", ruled=True), Move.CALL, Standing("called")),
        (Standing("called"), Move.CLAIM, Standing("called", claimed=True)),
        (Standing("called", claimed=True, ruled=True), Move.DENY, Standing("called")),
        (Standing("broken", claimed=True, ruled=True), Move.DENY, Standing("broken", ruled=True)),
        (Standing("called", claimed=True), Move.REPAY, Standing("repaid")),
        (Standing("broken", punished=True), Move.REPAY, Standing("repaid", punished=True)),
        (Standing("called", registered=False), Move.TRANSFER, Standing("owed", registered=False)),
        (Standing("owed", disputed_by="debtor"), Move.FORGIVE, Standing("forgiven")),
        (Standing("called"), Move.BREAK, Standing("broken")),
        (Standing("broken"), Move.DISPUTE, Standing("broken", disputed_by="debtor")),
        (Standing("broken", disputed_by="debtor"), Move.DROP, Standing("broken")),
        (Standing("called", registered=False), Move.REGISTER, Standing("called")),
    ],
)
def test_a_move_leaves_it_here(before, move, after):
    assert rules.after(before, move, DEBTOR) == after


@pytest.mark.parametrize(
    ("stage", "ruling", "outcome"),
    [("called", "owed", "called"), ("broken", "owed", "owed"), ("owed", "void", "void")],
)
def test_a_ruling_ends_the_dispute_and_any_claim(stage, ruling, outcome):
    disputed = Standing(stage, disputed_by="debtor", claimed=True)
    assert rules.ruled(disputed, Stage(ruling)) == Standing(outcome, ruled=True)


def test_with_the_other_side_gone_a_boon_can_only_be_closed():
    assert moves(Standing("called"), CREDITOR, ended=True) == "repay forgive"
    assert moves(Standing("called"), DEBTOR, ended=True) == ""


def test_the_house_may_let_an_uncalled_boon_be_broken():
    assert "Call it in first" in rules.obstacle(BOOK, Standing("owed"), Move.BREAK, CREDITOR)
    lax = BOOK.model_copy(update={"called_before_broken": False})
    assert "break" in moves(Standing("owed"), CREDITOR, lax)


def test_the_house_may_keep_registering_for_the_creditor():
    strict, private = (
        BOOK.model_copy(update={"debtor_may_register": False}),
        Standing("owed", False),
    )
    assert "register" not in moves(private, DEBTOR, strict)
    assert "register" in moves(private, CREDITOR, strict)
