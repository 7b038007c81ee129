"""What a side brings to a challenge: her bid, bonuses, Status, negative Traits and a carrier."""

from typing import Literal

from pydantic import Field

from chronicle.figures import plain
from chronicle.refusal import Refusal
from combat.live.rules import deeds
from combat.live.rules.bouts import Hand, OnSide, reconsider
from combat.live.rules.opening import can_pay, named_ability
from combat.live.rules.powers import Live, rules_of
from combat.live.rules.rounds import CARRIED
from combat.live.rules.state import Bonus, Source, Standing
from combat.live.rules.traits import STATUS, bids_open, called
from combat.tracker.rules.play import STAFF_ALONE, Stale, Word

BREACH = "breach"
MOST_BONUSES = 12
TOO_LATE = "That comes before the throw."


def _before_totals(play: Live, hand: Hand) -> None:
    # Otherwise a player could feel for her opponent's total by changing her own.
    shared = hand.challenge.bouts if hand.role == "defender" else []
    compared = any(bout.outcome and bout.compared for bout in shared)
    if (hand.bout.outcome or compared) and not play.by.runs:
        raise Refusal("This throw is decided. Ask the narrator to change a total now.")


def _status_counts(play: Live, hand: Hand, *, of_clan: bool = False) -> bool:
    """Refuses for a reason that she may know. For one that she may not, it is only False."""
    if not hand.other.fighter:
        raise Refusal("Status counts only against someone who knows of it.")
    challenge, them = hand.challenge, play.scene.fighter(hand.other.fighter)
    play.require(challenge.category == "social", "Status adds only to a Social challenge.")
    told, recognised = play.by.knows(them), play.by.knows(them) or not them.masked
    # A player goes by the clan that her opponent claims, and so learns nothing.
    clan = them.body.clan if told else them.body.claimed_clan
    subtle = deeds.deed_of(play.book, challenge.deed).subtle
    counts = True
    for holds, may_know, rule in (
        (not subtle, told or hand.role == "attacker", "A subtle power gets no Status."),
        (them.body.kind != "mortal", recognised, "Status means nothing to a mortal."),
        (
            not of_clan or (clan and clan == hand.her.body.clan),
            recognised,
            "Clan Status counts only within the clan.",
        ),
    ):
        if may_know:
            play.require(holds, rule)
        else:
            counts &= bool(holds)
    return counts


class Stance(OnSide):
    """Her bid, her Ability, and how much of her total she holds back."""

    bid: Word = ""
    ability: Word = ""
    under: int = Field(0, ge=0, le=99)

    def act(self, play: Live, hand: Hand) -> None:
        her, side, category = hand.her, hand.side, hand.challenge.category
        _before_totals(play, hand)
        ability = named_ability(play, self.ability)
        if self.bid and self.bid != side.bid:
            if self.bid not in bids_open(play.book, her, category) or not side.risks:
                raise Refusal(f"{play.name(her)} has no {self.bid} to bid here.")
            play.require(not hand.bout.thrown, TOO_LATE)
            if self.bid == STATUS:
                _status_counts(play, hand)
            side.bid = self.bid
            play.say("{} bids {}.", her, called(self.bid, category), among=[her])
        if ability != side.ability:
            if not play.by.runs:
                self._check_fitting(play, hand, ability)
            for each in hand.sides:
                each.ability = ability
            play.say("{} brings {} to it.", her, ability or "no Ability", among=[her])
        if self.under != side.under:
            for each in hand.sides:
                each.under = self.under
            play.say("{} holds back {} of her total.", her, self.under, among=[her])
        if not play.events:
            raise Refusal("Nothing was changed.")
        reconsider(play, hand.challenge)

    def _check_fitting(self, play: Live, hand: Hand, ability: str) -> None:
        play.require(not hand.bout.thrown, TOO_LATE)
        deed = deeds.deed_of(play.book, hand.challenge.deed)
        fitting = deed.resisted_with if hand.role == "defender" and deed.obvious else ()
        bare = hand.challenge.purpose == "deed" and not hand.challenge.deed
        play.require(bare or ability in fitting, "The narrator says whether another Ability fits.")


class AddBonus(OnSide):
    label: Word
    amount: int = Field(ge=-20, le=20)
    source: Source = "item"

    def act(self, play: Live, hand: Hand) -> None:
        her = hand.her
        _before_totals(play, hand)
        if not self.label:
            raise Refusal("Say where the bonus comes from.")
        for side in hand.sides:
            # Naming one again replaces it, and at nothing takes it away.
            side.bonuses = [b for b in side.bonuses if b.label.casefold() != self.label.casefold()]
            if len(side.bonuses) >= MOST_BONUSES:
                raise Refusal(f"A side holds {MOST_BONUSES} bonuses.")
            if self.amount:
                side.bonuses.append(Bonus(label=self.label, amount=self.amount, source=self.source))
        play.say(
            "{} counts {} as {}.", her, self.label, plain(self.amount, signed=True), among=[her]
        )
        reconsider(play, hand.challenge)


class ClaimStatus(OnSide):
    kind: Literal["sect", "clan"]

    def act(self, play: Live, hand: Hand) -> None:
        her, challenge = hand.her, hand.challenge
        if any(each.kind == self.kind for each in hand.side.standing):
            raise Stale
        amount = her.body.status if self.kind == "sect" else her.body.clan_status
        if not amount:
            raise Refusal(f"{play.name(her)} has no {self.kind} Status to declare.")
        counts = _status_counts(play, hand, of_clan=self.kind == "clan")
        play.require(not hand.bout.compared, "Status is declared before totals are compared.")
        answer: Literal["", "void"] = "" if counts else "void"
        hand.side.standing.append(Standing(kind=self.kind, amount=amount, answer=answer))
        between = [play.scene.fighter(id) for id in hand.bout.fighters]
        play.say("{} declares {} Status.", her, self.kind, among=between)
        reconsider(play, challenge)


class AnswerStatus(OnSide):
    """She sets aside the Status that her opponent has declared."""

    answer: Literal["ignore", "unknown", "outsider"]

    def act(self, play: Live, hand: Hand) -> None:
        her = hand.her
        claims = [each for each in hand.other.standing if not each.answer]
        if self.answer == "outsider":
            claims = [each for each in claims if each.kind == "sect"]
        if not claims:
            raise Stale
        if hand.bout.outcome and hand.bout.compared:
            _before_totals(play, hand)
        them = play.scene.fighter(hand.other.fighter)
        for claim in claims:
            claim.answer = self.answer
        if self.answer == "ignore":
            among = None if rules_of(play.book).breach_is_public else STAFF_ALONE
            text = "A breach of etiquette: {} ignores the Status of {}."
            play.say(text, her, them, among=among, kind=BREACH)
        else:
            why = "does not know of" if self.answer == "unknown" else "is outside the sect of"
            play.say("{} {} {}, whose Status does not count.", her, why, them, among=[her, them])
        reconsider(play, hand.challenge)


class CallNegative(OnSide):
    name: Word

    def act(self, play: Live, hand: Hand) -> None:
        her, side, other, category = hand.her, hand.side, hand.other, hand.challenge.category
        if not other.fighter:
            raise Refusal("A number has no negative Traits.")
        them, group = play.scene.fighter(other.fighter), f"negative_{category}"
        if self.name not in play.book.group[group].names:
            raise Refusal(f"“{self.name}” is not a negative {category.title()} Trait.")
        if self.name in side.calls:
            raise Refusal(f"{self.name} has been called already.")
        play.require(not hand.bout.thrown and not hand.bout.outcome, TOO_LATE)
        play.require(
            can_pay(play, side, category, beside=1 + _elsewhere(hand, side.fighter)),
            f"{play.name(her)} has no Trait to risk on a wrong call.",
        )
        side.calls.append(self.name)
        if not them.body.rating(group, self.name):
            side.risks += 1
            result = "Wrong: the caller risks another Trait."
        elif can_pay(play, other, category, beside=1 + _elsewhere(hand, other.fighter)):
            other.risks += 1
            result = "Right: her opponent risks another Trait."
        else:
            side.unpaid += 1
            gain = "the caller's bid is safe" if side.unpaid == 1 else "the caller's total gains 1"
            result = f"Right, and not paid for: {gain}."
        play.say("{} calls {} on {}. {}", her, self.name, them, result, among=[her, them])


def _elsewhere(hand: Hand, fighter: str) -> int:
    """What a mob's defender already risks against the others."""
    others = [bout for bout in hand.challenge.bouts if bout is not hand.bout]
    fought = [bout for bout in others if not (bout.outcome and bout.outcome.how == "relented")]
    return sum(bout.defender.risks for bout in fought if bout.defender.fighter == fighter)


class Carrier(OnSide):
    kind: Word = ""

    def act(self, play: Live, hand: Hand) -> None:
        bout, challenge = hand.bout, hand.challenge
        attack = hand.role == "attacker" and challenge.purpose == "deed"
        play.require(attack and challenge.category == "physical", CARRIED)
        naming = bout.carrier and self.kind and not bout.carrier_kind
        if not naming:
            play.require(not bout.carrier, "An action carries only one carrier attack.")
            late = bout.thrown or bout.conceded
            play.require(not late, "A carrier attack is declared before the throw.")
        bout.carrier, bout.carrier_kind = True, self.kind
        hand.say("{} declares a carrier attack{}.", f": {self.kind}" if self.kind else "")
