from desk.exports.files import FILES
from tests.guards.routes.row import MEMBERS, SIGNED_IN, STAFF, STORYTELLER, Id, Route
from tests.support.game import PASSWORD

SPREADSHEETS = [form for form in FILES if form != "gex"]
ROUTES = [
    Route("export", get=MEMBERS, reads=("whose",)),
    *(Route("export_file", words=(form,), case=form, get=MEMBERS) for form in SPREADSHEETS),
    # Only a live chronicle has one: see test_leaving.py.
    Route("export_file", words=("gex",), case="gex", get=MEMBERS, get_status=302),
    Route(
        "export_file",
        words=("csv",),
        case="one",
        query={"whose": Id("ada")},
        reads=("whose", "who"),
        get=(*STAFF, "owner"),
    ),
    Route("export_town", get=STAFF),
    Route("export_whole", get=STORYTELLER),
    Route(
        "delete_account",
        in_chronicle=False,
        get=SIGNED_IN,
        post=("owner", "other_player", "narrator", "auditor", "removed"),
        # Each is the only storyteller of a chronicle.
        told_no=("storyteller", "outsider"),
        form={"password": PASSWORD},
        keyed=False,
    ),
]
SECRETS = {}


def furnish(house):
    pass


def crowd(house):
    pass
