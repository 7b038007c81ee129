from random import Random

from desk.demo.past import Troupe
from desk.plots import diary, revealing, services
from desk.plots.models import PlotState
from downtime.models import Filing


def play(troupe: Troupe, rng: Random) -> None:
    teller, narrator = troupe.storyteller, troupe.narrator
    first, second = troupe.nth(0), troupe.nth(1)
    freight = services.begin(
        teller,
        "The night freight",
        "The Lodger is bringing earth from home, a carload at a time. Something is buried in it, "
        "and he needs three more Sundays.",
        PlotState.RUNNING,
    )
    actions = Filing.objects.filter(character=first).order_by("-pk")[:1]
    services.link(freight, [troupe.lodger, first, second, *troupe.sites[:1], *actions])
    services.add_note(teller, freight, "The second car came in on Sunday. The brakeman was paid.")
    services.add_note(narrator, freight, f"{first} followed the brakeman home, and got a name.")
    paid = revealing.write(
        teller,
        "Who pays the brakeman",
        "He is paid in silver dollars, none minted after 1921, left in a boot at the depot.",
        freight,
    )
    revealing.reveal(narrator, paid, [first])
    revealing.write(teller, "What is in the earth", "The Lodger's sire, in torpor.", freight)
    services.begin(narrator, "The county detective", "He is after an embezzler, so far.")
    services.begin(teller, "The thirteenth bell", "It was only the sexton.", PlotState.RESOLVED)
    door = revealing.write(teller, "A way into Elysium", "The coal chute has never been locked.")
    revealing.reveal(teller, door, dict.fromkeys([first, second]))
    if player := first.player:
        diary.write(player, first, "Silver dollars. Who in this town is old enough to hoard them?")
        diary.write(player, first, "I mean to be at the depot next Sunday, alone.", shared=True)
