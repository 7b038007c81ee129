"""Retests and their cancelling: the Rule of Four, but never six."""

from typing import Literal

from chronicle.figures import total
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from combat.live.rules.bouts import Hand, OnSide, reconsider, restamp
from combat.live.rules.opening import can_pay, side_for
from combat.live.rules.powers import Live, knows, rules_of
from combat.live.rules.state import Bout, LiveScene, Retest, Role, Side, facing
from combat.live.rules.totals import parts_of, wins_ties
from combat.live.rules.traits import forfeit
from combat.tracker.rules.blood import pay_willpower
from combat.tracker.rules.play import Stale, Word

# Sources that the tracker cannot check, by what the page calls them.
CLAIMED = {
    "merit": "A merit",
    "item": "An item",
    "discipline": "A Discipline",
    "combination": "A combination Discipline",
    "rite": "A rite",
    "ritual": "A ritual",
}
NAMES = {
    "willpower": "Willpower",
    "might": "Might",
    "surprise": "Caught Off Guard",
    "overbid": "an overbid",
}
SITUATIONAL = ("situation", "surprise", "overbid")


def used(side: Side, tally: str) -> int:
    return sum(each.tally == tally for each in side.retests)


def has_used(side: Side, name: str) -> bool:
    names = (*(each.name for each in side.retests), *side.situations)
    return name.casefold() in map(str.casefold, names)


class Again(OnSide):
    """The loser calls a retest."""

    title = "A retest"
    source: Literal[
        "ability",
        "willpower",
        "might",
        "surprise",
        "overbid",
        "situation",
        "merit",
        "item",
        "discipline",
        "combination",
        "rite",
        "ritual",
    ]
    name: Word = ""

    def act(self, play: Live, hand: Hand) -> None:
        bout, side, rule = hand.bout, hand.side, rules_of(play.book).retests
        if not bout.outcome:
            raise Stale
        name = side.ability if self.source == "ability" else NAMES.get(self.source, self.name)
        if not name and self.source == "ability":
            raise Refusal("That side brings no Ability to this challenge.")
        if not name:
            raise Refusal("Name what gives the retest.")
        if self.source != "willpower":
            play.require(not has_used(side, name), f"She has already called on {name}.")
        if self.source == "surprise":
            if not play.by.runs:
                raise Refusal("Only a narrator gives Caught Off Guard.")
            play.require(hand.role == "attacker", "Caught Off Guard goes to the aggressor.")
        play.require(bout.outcome.how != "relented", "There was no throw to retest.")
        play.require(bout.outcome.winner != hand.role, "Only the loser of a throw retests it.")
        if self.source == "overbid":
            _check_overbid(play, hand)
            bout.compared = True
        if self.source in SITUATIONAL and used(side, "situational") >= rule.situational:
            side.situations.append(name[0].upper() + name[1:])
            hand.say("{} has had her situational retest, so {} adds to her total.", name)
            reconsider(play, hand.challenge)
            return
        tally = self._tally(play, hand)
        self._pay(play, hand)
        side.retests.append(Retest(source=self.source, name=name, tally=tally))
        bout.earlier = bout.outcome
        restamp(play, bout, None)
        hand.say("{} retests with {}.", name)

    def _tally(self, play: Live, hand: Hand) -> Literal["counted", "situational", "willpower"]:
        side, rule = hand.side, rules_of(play.book).retests
        play.require(
            len(side.retests) < rule.most,
            f"She has made {rule.most} retests, and nobody makes more: never six.",
        )
        final = any(each.source == "might" for each in (*side.retests, *hand.other.retests))
        play.require(not final, "Might is the final retest of a challenge.")
        if self.source == "willpower":
            spent = used(side, "willpower") >= rule.willpower
            play.require(not spent, "She has had her Willpower retest in this challenge.")
            return "willpower"
        if self.source in SITUATIONAL:
            return "situational"
        play.require(
            used(side, "counted") < rule.counted,
            f"The Rule of Four: she has made {rule.counted} retests from Abilities, merits, "
            "items, Disciplines and rites.",
        )
        return "counted"

    def _pay(self, play: Live, hand: Hand) -> None:
        if self.source == "willpower":
            pay_willpower(play, hand.her)
        elif self.source == "ability":
            spend_a_level(play, hand, hand.side.ability)
        elif self.source == "might":
            physical = hand.challenge.category == "physical" and not hand.challenge.blow
            mighty = physical and knows(play.book, hand.her, "might")
            play.require(mighty, "Might takes Potence, in a Physical challenge.")
        elif self.source == "overbid" and hand.side.fighter:
            _bid_afresh(play, hand)


def spend_a_level(play: Live, hand: Hand, ability: str) -> None:
    her = hand.her
    left = her.body.unspent("abilities").get(ability)
    play.require(left, f"{play.name(her)} has no level of {ability} left to spend.")
    if left:
        her.body.spend("abilities", ability)


def _check_overbid(play: Live, hand: Hand) -> None:
    book, scene, challenge, bout = play.book, play.scene, hand.challenge, hand.bout
    play.require(not challenge.simple, "A simple test has no Traits to overbid.")
    times = rules_of(book).retests.overbid_times
    # Her first bid is already lost by the time that she overbids.
    after = scene.model_copy(deep=True)
    forfeit(Live(book, after, play.by, play.chance, play.source), hand.side, *_at_stake(hand))
    mine = total(parts_of(book, after, challenge, bout, hand.role, "overbid"))
    theirs = total(parts_of(book, after, challenge, bout, facing(hand.role), "overbid"))
    blocked = wins_ties(book, scene, challenge, hand.other)
    blocked = "" if wins_ties(book, scene, challenge, hand.side) else blocked
    # A player is told neither the other's total nor which of the two stopped her.
    rule = (
        f"An overbid needs {times} times her opponent's total, and fails against a power that "
        "wins ties unless she has one too."
    )
    if play.by.runs:
        rule += f" Her opponent has {blocked}." if blocked else f" It is {mine} against {theirs}."
    play.require(not blocked and mine >= theirs * times, rule)


def _at_stake(hand: Hand) -> tuple[str, int]:
    return hand.challenge.category, 0 if hand.side.unpaid else hand.side.risks


def _bid_afresh(play: Live, hand: Hand) -> None:
    side, category = hand.side, hand.challenge.category
    forfeit(play, side, *_at_stake(hand))
    fresh = side_for(play, hand.her, category, side.ability)
    side.bid, side.risks = fresh.bid, fresh.risks
    play.require(can_pay(play, side, category), "She has no Trait left to risk on an overbid.")


def counters(book: Rulebook, scene: LiveScene, bout: Bout, role: Role) -> list[str]:
    """What she holds that is known to cancel the retest in hand."""
    side, other = bout.side(role), bout.side(facing(role))
    if not (bout.earlier and other.retests and side.fighter):
        return []
    retest, body = other.retests[-1], scene.fighter(side.fighter).body
    if retest.source == "might":
        return ["Might"] if knows(book, scene.fighter(side.fighter), "might") else []
    fitting = {"ability": (retest.name,), "surprise": rules_of(book).retests.against_surprise}
    held = {*body.unspent("abilities"), *body.traits.get("merits", {})}
    return [name for name in fitting.get(retest.source, ()) if name in held]


class Cancel(OnSide):
    title = "Cancelled a retest"
    name: Word

    def act(self, play: Live, hand: Hand) -> None:
        bout, earlier = hand.bout, hand.bout.earlier
        if not (earlier and hand.other.retests) or earlier.winner != hand.role:
            raise Stale
        if not self.name:
            raise Refusal("Name what cancels the retest.")
        retest = hand.other.retests[-1]
        play.require(retest.source != "willpower", "A Willpower retest cannot be cancelled.")
        if not play.by.runs and self.name not in counters(play.book, play.scene, bout, hand.role):
            raise Refusal("The narrator says whether that is a fitting counter.")
        abilities = {name.casefold(): name for name in play.book.group["abilities"].names}
        if hand.side.fighter and (ability := abilities.get(self.name.casefold())):
            spend_a_level(play, hand, ability)
        if retest.source == "overbid":
            # Her first bid is gone, and the second was never thrown for.
            hand.other.risks = 0
        # It still counts against her, but a cancelled Might closes nothing.
        retest.source = "cancelled"
        restamp(play, bout, earlier)
        bout.earlier = None
        hand.say("{} cancels it with {}, and the earlier result stands.", self.name)
