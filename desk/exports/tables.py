"""Which tables make up a chronicle. Every model is in `EXPORTED` or `LEFT_OUT`, or a test fails."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Q

from chronicle.models import Member


@dataclass(frozen=True)
class Table:
    # The lookup from a row to its chronicle.
    path: str = "chronicle"
    # Columns that stay on the server.
    without: tuple[str, ...] = ()
    # The rows that a storyteller may take, if that is not all of them.
    only: Callable[[Member], Q] | None = None


def _whole(app: str, names: str) -> dict[str, Table]:
    """Models that have a `chronicle` and nothing that a storyteller may not read."""
    return {f"{app}.{name}": Table() for name in names.split()}


EXPORTED = {
    **_whole("chronicle", "Announcement Article Entry Hold Line Period"),
    "chronicle.Chronicle": Table("pk"),
    "chronicle.Invitation": Table(without=("token",)),
    "chronicle.Member": Table(without=("user",)),
    "chronicle.Reliance": Table("entry__chronicle"),
    **_whole(
        "sheets",
        """BloodOffer Bond Character Claim Condition Coterie Diablerie Ending Ghoul Insight Item
        ItemOffer Moment Person Purchase Query Reproof Requisition Retirement Roll Stack Trait
        Trial Upkeep Ware""",
    ),
    "sheets.Draft": Table(only=lambda me: Q(author=me.pk) | ~Q(stage="writing")),
    "sheets.Note": Table("character__chronicle"),
    "sheets.QueryMessage": Table("query__chronicle"),
    **_whole(
        "salon",
        """Act Action Bank Boon BoonStep Cession Cover Decree Hearing Honour Loan Petition Pledge
        Pool Report Ruling Rumour Story Term""",
    ),
    "salon.Allowance": Table("period__chronicle"),
    "salon.Clue": Table("report__chronicle"),
    "salon.Record": Table("period__chronicle"),
    **_whole(
        "downtime",
        """Bank Breach Claim Dispute District Effect Extension ExtraHunt Fief Filing Folio HerdTake
        Holding Hunt NightsOut Passage Picture Rent Round Site StandingOrder Supply Terms Theft
        Town Trespass TurnOrder Warren""",
    ),
    "downtime.ActionDraft": Table("period__chronicle", only=lambda me: Q(author=me.pk)),
    "downtime.Concern": Table("filing__chronicle"),
    "downtime.Edition": Table("filing__chronicle"),
    "downtime.Jotting": Table("filing__chronicle", only=lambda me: Q(author=me.pk)),
    "downtime.Message": Table("filing__chronicle"),
    # A fight in progress holds sealed throws, which not even its narrator may see.
    "combat.Fight": Table(only=lambda me: Q(over=True)),
    "combat.Fight_characters": Table("fight__chronicle", only=lambda me: Q(fight__over=True)),
    "combat.Step": Table("fight__chronicle", only=lambda me: Q(fight__over=True)),
    **_whole("karma", "Chapter Finale Gain HiddenObligation Nomination Ration"),
    **_whole("karma", "Prize Use"),
    "karma.Auction": Table(),
    "karma.Auction_players": Table("auction__chronicle"),
    "karma.Move": Table("auction__chronicle"),
    **_whole("karma", "Reward Share Transformation"),
    **_whole("heritage", "Legacy Vampire"),
    "heritage.Player": Table("legacy__chronicle"),
    # A game under way holds hands, decks and armed reactions, which staff may not see.
    "heritage.Match": Table(only=lambda me: ~Q(stage="playing")),
    "heritage.Chair": Table("match__chronicle", only=lambda me: ~Q(match__stage="playing")),
    "heritage.Step": Table("match__chronicle", only=lambda me: ~Q(match__stage="playing")),
    **_whole("heritage", "Finish Decision"),
    **_whole("heritage", "Arrival Descent"),
    **_whole("desk", "Attendance Game Imprint Mark Plot Secret"),
    "desk.Baseline": Table("source__chronicle"),
    "desk.Claimant": Table(without=("token",)),
    "desk.DiaryEntry": Table(
        "character__chronicle", only=lambda me: Q(author=me.pk) | Q(shared=True)
    ),
    "desk.Hand": Table("game__chronicle"),
    "desk.Import": Table(without=("data",)),
    "desk.Passage": Table("source__chronicle"),
    "desk.PlotLink": Table("plot__chronicle"),
    "desk.PlotNote": Table("plot__chronicle"),
    "desk.Reply": Table("game__chronicle"),
    "desk.Reveal": Table("secret__chronicle"),
}

AN_ACCOUNTS = "belongs to an account, not to a chronicle"
A_MEMBERS = "is one member's own"
A_KEY = "lets its holder in"
MACHINERY = "is the server's working"

LEFT_OUT = {
    "account.EmailAddress": AN_ACCOUNTS,
    "account.EmailConfirmation": A_KEY,
    "auth.Group": MACHINERY,
    "auth.Group_permissions": MACHINERY,
    "auth.Permission": MACHINERY,
    "chronicle.Courier": MACHINERY,
    "chronicle.Letter": MACHINERY,
    "chronicle.Notice": A_MEMBERS,
    "chronicle.Receipt": MACHINERY,
    "chronicle.ResetLink": A_KEY,
    "chronicle.Subscription": A_MEMBERS,
    "chronicle.User": AN_ACCOUNTS,
    "chronicle.User_groups": AN_ACCOUNTS,
    "chronicle.User_user_permissions": AN_ACCOUNTS,
    "chronicle.Webhook": A_KEY,
    "contenttypes.ContentType": MACHINERY,
    "desk.ApiToken": A_KEY,
    "desk.Checklist": MACHINERY,
    "desk.Feed": A_KEY,
    "desk.Fingerprint": MACHINERY,
    "desk.Printer": AN_ACCOUNTS,
    "desk.PrintJob": A_MEMBERS,
    "desk.Tick": MACHINERY,
    "mfa.Authenticator": A_KEY,
    "sessions.Session": A_KEY,
    "socialaccount.SocialAccount": AN_ACCOUNTS,
    "socialaccount.SocialApp": A_KEY,
    "socialaccount.SocialToken": A_KEY,
}
