"""Totals for ties and overbids, with their parts, and who takes a tie."""

from typing import Literal

from chronicle.figures import Part, counted, total
from chronicle.rulebooks.schema import Rulebook
from combat.live.rules.powers import rules_of, tie_winner, wound_penalty
from combat.live.rules.state import Bout, Challenge, LiveScene, Outcome, Role, Side, facing
from combat.live.rules.traits import current, from_blood
from sheets.characters.rules import generation_row

ONLY_THE_BEST = ("merit", "fetish")


def parts_of(
    book: Rulebook,
    scene: LiveScene,
    challenge: Challenge,
    bout: Bout,
    role: Role,
    use: Literal["tie", "overbid"] = "tie",
    *,
    as_told: bool = False,
) -> list[Part]:
    """`as_told` is the total as its owner believes it, without what she may not know."""
    side, other = bout.side(role), bout.side(facing(role))
    if not side.fighter:
        return [Part("The narrator's number", side.number)]
    rules, her, category = rules_of(book), scene.fighter(side.fighter), challenge.category
    body, raised = her.body, from_blood(her.body, category)
    own = current(body, category) - raised
    untold = ("void",) if rules.breach_is_public else ("void", "ignore")
    counting = [s for s in side.standing if not s.answer or (as_told and s.answer in untold)]
    extras = [
        Part("Blood", raised),
        Part(side.ability, body.rating("abilities", side.ability)),
        *_bonuses(side),
        *(Part(f"{each.kind.title()} Status", each.amount) for each in counting),
        *(Part(name, rules.retests.further_situations) for name in side.situations),
        Part("Negative Traits not paid for", max(side.unpaid - 1, 0)),
    ]
    ceiling = max(generation_row(book, body.generation).trait_max * rules.ceiling_times, own)
    extras.append(Part(f"Never past {ceiling}", min(ceiling - own - total(extras), 0)))
    extras.append(Part("Fighting with both hands", -side.hand))
    them = scene.fighter(other.fighter) if other.fighter else None
    evident = them and not (as_told and them.masked)
    if category == "social" and them and evident and them.body.kind == "mortal":
        extras.append(Part("With a mortal", body.with_mortals))
    if use == "tie":
        level, penalty = wound_penalty(book, scene, her)
        costly = max(side.steps - rules.movement.free_steps, 0)
        extras.append(Part(counted(side.steps, "step"), -costly))
        extras += [Part(level, -penalty.ties), Part("Held back", -side.under)]
    parts = [Part(f"{category.title()} Traits", own), *(part for part in extras if part.amount)]
    return [*parts, Part("Never below nothing", -total(parts))] if total(parts) < 0 else parts


def _bonuses(side: Side) -> list[Part]:
    best = {
        source: max(alike, key=lambda bonus: bonus.amount)
        for source in ONLY_THE_BEST
        if (alike := [bonus for bonus in side.bonuses if bonus.source == source])
    }
    kept = [bonus for bonus in side.bonuses if best.get(bonus.source, bonus) is bonus]
    return [Part(bonus.label, bonus.amount) for bonus in kept]


def wins_ties(book: Rulebook, scene: LiveScene, challenge: Challenge, side: Side) -> str:
    if not side.fighter:
        return ""
    return tie_winner(book, scene, scene.fighter(side.fighter), challenge.category)


def tie_rank(book: Rulebook, scene: LiveScene, challenge: Challenge, side: Side) -> int:
    """1 if she wins ties and −1 if she loses them. With both, she compares as anyone does."""
    loses = side.fighter and wound_penalty(book, scene, scene.fighter(side.fighter))[1].loses_ties
    return bool(wins_ties(book, scene, challenge, side)) - bool(loses)


def break_tie(book: Rulebook, scene: LiveScene, challenge: Challenge, bout: Bout) -> Outcome:
    if challenge.simple:
        return Outcome(winner="defender" if challenge.needs_a_win else "attacker", how="passes")
    ranks = [tie_rank(book, scene, challenge, side) for side in (bout.attacker, bout.defender)]
    if ranks[0] != ranks[1]:
        return Outcome(winner="attacker" if ranks[0] > ranks[1] else "defender", how="power")
    attack = total(parts_of(book, scene, challenge, bout, "attacker"))
    defence = total(parts_of(book, scene, challenge, bout, "defender"))
    if attack == defence:
        return Outcome(winner="defender", how="even")
    return Outcome(winner="attacker" if attack > defence else "defender", how="traits")
