"""The product's settings, with the floor's address added and no database to write to."""

import os

from chronicle.settings import *  # noqa: F403
from chronicle.settings import DATABASES

ROOT_URLCONF = "benchmarks.urls"

# The connection is only a pattern for the benchmark's own. Pointed at a database that does not
# exist, it makes a stray query fail where it would have reached the one in DATABASE_URL.
if "postgresql" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["NAME"] = "nightledger_bench_none"
    DATABASES["default"]["OPTIONS"].pop("dbname", None)

# A command or a server in a process of its own is told which of the benchmark's databases to use.
if name := os.environ.get("BENCHMARK_DATABASE"):
    DATABASES["default"]["NAME"] = name
