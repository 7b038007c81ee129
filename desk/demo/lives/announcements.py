from random import Random

from desk.demo.past import Troupe


def play(troupe: Troupe, rng: Random) -> None:
    pass
