"""The product's settings, with cheap passwords and a way to hold a night open."""

from chronicle.settings import *  # noqa: F403
from chronicle.settings import INSTALLED_APPS

INSTALLED_APPS += ["benchmarks.soak.snare.Snare"]
# Tables are made from the models. Migrating would take half of a short run.
MIGRATION_MODULES = {app.rpartition(".")[2]: None for app in INSTALLED_APPS}
# A hundred real hashes would take longer than all the play.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
