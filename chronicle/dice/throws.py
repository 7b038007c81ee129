"""Rock, paper, scissors."""

from enum import StrEnum


class Sign(StrEnum):
    ROCK = "rock"
    PAPER = "paper"
    SCISSORS = "scissors"


class Throw(StrEnum):
    WIN = "win"
    TIE = "tie"
    LOSS = "loss"


BEATS = {Sign.ROCK: Sign.SCISSORS, Sign.PAPER: Sign.ROCK, Sign.SCISSORS: Sign.PAPER}


def judge(hers: Sign, theirs: Sign) -> Throw:
    if hers == theirs:
        return Throw.TIE
    return Throw.WIN if BEATS[hers] == theirs else Throw.LOSS
