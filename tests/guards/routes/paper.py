from desk.paper.models import Imprint, PrintJob
from tests.desk.paper.steps import printed
from tests.guards.routes.row import MEMBERS, OWNER, STAFF, Route

ROUTES = [
    Route(
        "paper",
        get=MEMBERS,
        post=MEMBERS,
        form={"matters": "precedence", "size": "letter"},
        reads=("game", "character", "what", "code", "q", "characters"),
    ),
    Route("print_job", ("print_job",), get=OWNER),
    Route("print_file", ("print_job",), get=OWNER),
    Route("check_paper", ("sheet_code",), get=STAFF),
    Route("check_paper", ("card_code",), case="card", get=STAFF),
]
SECRETS = {}


def furnish(house):
    everything = "sheets cards news precedence"
    house.print_job = printed(house.owner, everything, house.ada, whole_past=True)
    hers = Imprint.objects.filter(character=house.ada)
    house.sheet_code, house.card_code = hers.get(item=None).code, hers.get(item=house.card).code


def crowd(house):
    job = PrintJob.objects.values().get(pk=house.print_job.pk)
    for _ in range(8):
        PrintJob.objects.create(**job | {"id": None})
