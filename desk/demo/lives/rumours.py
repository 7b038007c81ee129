from random import Random

from desk.demo.past import Troupe
from salon.rumours import proposals, services
from salon.rumours.reading import Earshot
from salon.rumours.rules import Aim
from salon.rumours.services import Wording


def play(troupe: Troupe, rng: Random) -> None:
    teller, first = troupe.storyteller, troupe.nth(0)
    coteries = (first.coterie_id,) if first.coterie_id else ()
    earshot = Earshot(troupe.chronicle())
    for wording in (
        Wording(
            "The night freight stopped at the old mine spur on Sunday, and left a car lighter.",
            Aim(everyone=True),
            "True. It was earth from the Lodger's homeland.",
        ),
        Wording(
            "A detective from the county has been asking who pays the blood bank's light bill.",
            Aim(sphere="Police", level=1, characters=(troupe.nth(1).pk,)),
            "True, but he is only after an embezzler.",
        ),
        Wording(
            "The Prince means to seat one of our blood at her table, and has not settled on whom.",
            Aim(clans=(first.clan,)),
            "False. The Keeper put it about, to see who preens.",
        ),
        Wording(
            "Someone has been counting your comings and goings from the roof of the feed store.",
            Aim(coteries=coteries, characters=(first.pk,)),
        ),
    ):
        if (preview := earshot.preview(wording.aim)).hearers:
            services.send(teller, wording, seal=preview.seal)
    services.save_draft(
        troupe.narrator, Wording("The chapel bell rang thirteen at midnight, and no one pulled it.")
    )
    refused = proposals.propose(troupe.players[0][0], first, "The Prince is already ash.")
    proposals.decline(teller, refused, reason="Too many saw her at Elysium. Try something subtler.")
    member, other = troupe.players[1 % len(troupe.players)]
    proposals.propose(
        member,
        other,
        "The Prince's driver has been seen drinking from another wrist.",
        wishes="Dropped at the Rack, where the Harpy's friends can overhear.",
    )
