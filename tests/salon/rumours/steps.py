from salon.rumours import reading, services
from salon.rumours.reading import Earshot
from salon.rumours.rules import Aim
from salon.rumours.services import Wording


def seal_of(game, aim):
    return Earshot(game.chronicle).preview(aim).seal


def send(game, text="The well is dry", *, by=None, rumour=None, hold_for=None, truth="", **aim):
    """Previewed, then sent. With no aim, to everyone."""
    aim = Aim(**aim) if aim else Aim(everyone=True)
    wording, member = Wording(text, aim, truth), by or game.storyteller
    return services.send(member, wording, rumour, seal=seal_of(game, aim), hold_for=hold_for)


def heard(character):
    return [rumour.text for rumour in reading.heard_by([character])]
