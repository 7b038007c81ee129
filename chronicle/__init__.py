# Loading the Celery app with the package makes it the one that tasks bind to.
from chronicle.celery import app as celery_app

__all__ = ["celery_app"]
