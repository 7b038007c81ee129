"""For a server in another process: the toy's pages, on the test's database."""

import os

from chronicle.settings import *  # noqa: F403
from chronicle.settings import DATABASES

ROOT_URLCONF = "tests.chronicle.push.toy"
DATABASES["default"]["NAME"] = os.environ["TOY_DATABASE"]
