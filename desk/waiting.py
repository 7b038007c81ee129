"""Everything that needs a member's answer, from every subject."""

from chronicle.figures import counted
from chronicle.members.access import STORYTELLERS
from chronicle.models import Member
from chronicle.outbox.reading import letters_in, letters_of
from chronicle.prepared import HERE
from combat.fights import joins as fights
from desk.games import joins as games
from downtime.filed import joins as filed
from downtime.ground import joins as ground
from downtime.hunting import joins as hunting
from downtime.periods import joins as periods
from downtime.queue import joins as queue
from downtime.theft import joins as theft
from heritage.campaign import joins as campaign
from heritage.matches import joins as heritage
from karma.auction import joins as auction
from karma.cards import joins as cards
from karma.chapters import joins as chapters
from karma.transformation import joins as transformation
from salon.actions import joins as actions
from salon.boons import joins as boons
from salon.ledger import joins as ledger
from salon.rumours import joins as rumours
from salon.status import joins as status
from sheets.beast import joins as beast
from sheets.blood import joins as blood
from sheets.creation import joins as creation
from sheets.diablerie import joins as diablerie
from sheets.endings import joins as endings
from sheets.items import joins as items
from sheets.people import joins as people
from sheets.purchases import joins as purchases
from sheets.queries import joins as queries
from sheets.waiting import Sources, Waiting, when

SUBJECTS = (
    games,
    fights,
    auction,
    cards,
    queue,
    *(creation, purchases, blood, people, beast, diablerie, items, endings, queries),
    theft,
    transformation,
    *(filed, periods, ledger, actions, status, boons, rumours, hunting),
    ground,
    chapters,
    campaign,
    heritage,
)


@when(letters_in(HERE).unsettled().exclude(why=""), STORYTELLERS)
def _unsent(member: Member) -> list[Waiting]:
    if member.is_storyteller and (stuck := letters_of(member).unsettled().exclude(why="").count()):
        what = f"{counted(stuck, 'message')} could not be sent"
        return [Waiting(what, "The outbox says why.", member.url("outbox"))]
    return []


waiting_for = Sources(*(subject.waiting_for for subject in SUBJECTS), _unsent)
