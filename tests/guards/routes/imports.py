from chronicle import clock
from chronicle.journal.writing import Machine
from chronicle.models import Member
from desk.imports import claims, jobs
from desk.imports.cargo import Cargo, Remark, Sheet
from desk.imports.models import Claimant, ImportStage
from desk.imports.taking import take
from tests.guards.house import MARKUP, mark
from tests.guards.ids import Id
from tests.guards.routes.accounts import SIGN_UP
from tests.guards.routes.row import ANYONE, MEMBERS, OWNER, SIGNED_OUT, STAFF, STORYTELLER, Route


class Upload:
    """A file that can be sent any number of times."""

    name = "roster.csv"

    def read(self):
        return b"Name,Clan\nMara Voss,Brujah\n"


ROUTES = [
    Route("imports", get=STORYTELLER, post=STORYTELLER, form={"file": Upload()}, reads=("before",)),
    Route("import", ("preview",), get=STORYTELLER, post=STORYTELLER, form={"do": "confirm"}),
    Route(
        "import",
        ("preview",),
        case="list",
        get=STORYTELLER,
        query={"list": "added", "kind": "Characters"},
        reads=("list", "kind", "q", "page"),
    ),
    Route(
        "claim_links",
        get=STORYTELLER,
        post=STORYTELLER,
        form={"which": Id("claimant"), "do": "renew"},
        reads=("q", "page"),
    ),
    Route(
        "claim_link",
        ("claim_token",),
        get=ANYONE,
        post=(*SIGNED_OUT, *MEMBERS, "outsider"),
        told_no=("removed",),
        form=SIGN_UP,
        keyed=False,
    ),
]
SECRETS = {"importedbiography": STAFF + OWNER, "importedsecret": STAFF}


def furnish(house):
    machine = Machine(house.storyteller.chronicle_id)
    remarks = [
        Remark(f"Biography{MARKUP}", mark("importedbiography") + MARKUP),
        Remark("Biography", mark("importedsecret") + MARKUP, secret=True),
    ]
    cargo = Cargo("A roster", sheets=[Sheet(house.ada.name, remarks=remarks)], players=[MARKUP])
    take(machine, jobs.start(machine, f"old{MARKUP}.csv"), cargo, rehearse=False)
    house.claimant = Claimant.objects.get(chronicle_id=machine.chronicle_id)
    # The removal counts as later, so that the link does not let her back. Backdating the link
    # would make it lapse for everyone, since she was a storyteller.
    Member.objects.filter(pk=house.removed.pk).update(removed_at=clock.now())
    house.claim_token = house.claimant.token
    house.preview = jobs.start(
        house.storyteller,
        f"new{MARKUP}.csv",
        stage=ImportStage.PREVIEWED,
        findings=[[each, "Characters", MARKUP, MARKUP, "key"] for each in ("added", "conflict")],
    )


def crowd(house):
    for number in range(8):
        claims.new_link(house.storyteller.chronicle_id, f"Player {number}").save()
        jobs.start(house.storyteller, "more.csv", stage=ImportStage.FAILED)
