# Imported so that Django finds them.
import desk.api.models
import desk.checklist.models
import desk.clockwork.models
import desk.games.models
import desk.imports.models
import desk.paper.models
import desk.plots.models  # noqa: F401
from desk.checks.models import Mark

__all__ = ["Mark"]
