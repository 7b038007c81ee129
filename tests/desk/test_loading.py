"""What a process loads before anyone asks for it."""

import subprocess
import sys

SERVING = """
import sys
import django

django.setup()
from django.urls import get_resolver
import desk.tasks

assert get_resolver().url_patterns
print(*sorted({"ninja", "openpyxl", "pypdf", "typst"} & sys.modules.keys()))
"""


def test_serving_loads_no_library_that_only_files_need():
    loaded = subprocess.run([sys.executable, "-c", SERVING], capture_output=True, text=True)
    assert loaded.stdout.split() == ["ninja"], loaded.stderr
