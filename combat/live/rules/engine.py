from combat.live.rules import (
    attacking,
    claims,
    damage,
    feats,
    moving,
    opening,
    retests,
    rounds,
    settling,
    stepping_in,
    throws,
)
from combat.live.rules.powers import Live
from combat.live.rules.state import LiveScene
from combat.tracker.rules.engine import Engine


def _after(play: Live) -> None:
    throws.reveal_what_waited(play)
    rounds.move_on(play)


CHALLENGES = Engine(
    LiveScene,
    (
        *(rounds.Begin, rounds.Declare, rounds.Countdown),
        *(stepping_in.PreEmpt, stepping_in.Interject),
        *(attacking.Attack, opening.Trial, moving.Move),
        *(throws.Thrown, throws.Show, throws.Compare, throws.Relent, throws.Award),
        *(claims.Stance, claims.AddBonus, claims.ClaimStatus, claims.AnswerStatus),
        *(claims.CallNegative, claims.Carrier, retests.Again, retests.Cancel),
        *(settling.Settle, settling.Accept, settling.CallOff),
        *(damage.Take, damage.Soak, damage.Aegis),
        *(feats.Renew, feats.Prowess, feats.Steel, feats.Quicken, feats.Majesty),
        *(feats.SpendTraits, feats.Notice, feats.Tell),
    ),
    _after,
)
