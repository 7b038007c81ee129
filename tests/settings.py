import atexit
import os
import shutil
import tempfile

# Tests never touch a real installation's folder, demo flag, address or mail server.
os.environ["NIGHTLEDGER_DATA"] = tempfile.mkdtemp(prefix="nightledger-tests-")
atexit.register(shutil.rmtree, os.environ["NIGHTLEDGER_DATA"], ignore_errors=True)
for name in (
    "NIGHTLEDGER_DEMO",
    "NIGHTLEDGER_URL",
    "EMAIL_URL",
    "NIGHTLEDGER_PROXIES",
    "DISCORD_CLIENT_ID",
    "DISCORD_CLIENT_SECRET",
):
    os.environ.pop(name, None)

from chronicle.settings import *  # noqa: E402, F403
from chronicle.settings import DATA_FOLDER, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Each test starts with fresh rate limits, which a Redis would carry over from the last.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

# Tests that want a worker start one in its own process, with the real settings.
CELERY_TASK_ALWAYS_EAGER = True
CELERY_BROKER_URL = "memory://localhost/"

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in use, so that threads and the live server each have a real connection.
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
    if migrated := os.environ.get("MIGRATED_SQLITE"):
        # With --reuse-db, so that CI's jobs do not each run the same migrations.
        shutil.copyfile(migrated, DATA_FOLDER / "test.sqlite3")
    # Nothing here has to outlive a power cut.
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
