"""One game that has ended, one for tonight, and two to come.

No doors are left open, since the night would wait for them.
"""

from datetime import UTC, timedelta
from decimal import Decimal
from random import Random

from chronicle import clock
from desk.closing.services import Paper, Terms, end_session
from desk.demo.past import Troupe
from desk.games import door
from desk.games.models import Answer, Game
from desk.games.planning import Plan, open_doors, plan_game, reply
from sheets.experience.services import award_xp
from sheets.models import Character

HALL = "The Oddfellows' Hall, upstairs"
ABOUT = "Formal dress. Bring a pencil, and any boons that you mean to call in."


def play(troupe: Troupe, rng: Random) -> None:
    storyteller, narrator, now = troupe.storyteller, troupe.narrator, clock.now()
    local = now.astimezone(troupe.chronicle().zone)
    evening = local.replace(hour=19, minute=0, second=0, microsecond=0)

    def planned(title: str, days: int) -> Game:
        starts = (evening + timedelta(days=days)).astimezone(UTC)
        plan = Plan(title, starts, starts + timedelta(hours=5), HALL, ABOUT)
        return plan_game(storyteller, plan)

    # The first player has yet to reply.
    others = troupe.players[1:]
    cast = [(member, her) for member, her in others if _is_hers(member.pk, her.pk)][:14]
    last = planned("The Prince's Audience", -14)
    open_doors(narrator, last)
    for member, her in cast[4:8]:
        door.check_in(narrator, last, member, her.pk)
    door.admit_guest(narrator, last, "A friend of Player 3")
    door.admit_guest(narrator, last, "A traveller", visitor=True, home="Denver by Night")
    papers = {her.pk: Paper(extra=Decimal(1), why="The toast") for _, her in cast[4:5]}
    end_session(storyteller, last, Terms(0, Decimal(1), papers, return_loans=False))
    # For the auditor to find.
    award_xp(
        storyteller,
        [troupe.nth(1)],
        Decimal(1),
        category="Attendance",
        earned_on=last.starts.astimezone(local.tzinfo).date() - timedelta(days=31),
        past_cap="override",
        reason="She says that she was there",
    )

    tonight = planned("A Night of Grievances", 0)
    for game in (tonight, planned("The Harpy's Ball", 14), planned("Court at the Thaw", 28)):
        for member, _ in cast:
            answer = rng.choice([Answer.YES] * 4 + [Answer.MAYBE, Answer.NO])
            reply(member, game, Answer.YES if game == tonight else answer)


def _is_hers(member_id: int, character_id: int) -> bool:
    her = Character.objects.get(pk=character_id)
    return her.player_id == member_id and not her.is_gone
