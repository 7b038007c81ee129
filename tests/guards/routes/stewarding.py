from tests.guards.routes.row import STAFF, STORYTELLER, Route

ROUTES = [
    Route("first_steps", get=STORYTELLER),
    Route("first_steps_button", post=STORYTELLER, form={"do": "skip", "step": "invitations"}),
    Route("clockwork", get=STAFF),
]
