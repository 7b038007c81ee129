from desk.checks.models import Mark

__all__ = ["Mark"]
