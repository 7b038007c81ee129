import salon.actions.models
import salon.boons.models
import salon.ledger.models
import salon.offices.models
import salon.rumours.models
import salon.status.models  # noqa: F401
