"""Reading docker-compose.yml. It is regular enough to need no YAML library."""

import json
import os
import re
import shlex
import socket
import sysconfig

from tests.hosting.installation import ROOT

FILE = (ROOT / "docker-compose.yml").read_text()
PATH = f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}"


def services():
    block = FILE.partition("\nservices:\n")[2].partition("\nvolumes:\n")[0]
    return dict(re.findall(r"^  (\w+):\n((?:    .*\n)+)", block, re.M))


def command(service):
    if own := re.search(r"^    command: (.+)", services()[service], re.M):
        return own[1]
    image = re.search(r"^CMD (.+)", (ROOT / "Dockerfile").read_text(), re.M)
    return shlex.join(json.loads(image[1]))


def health_check(service):
    line, items = re.search(r"test:(.*)\n((?: +- .*\n)*)", services()[service]).groups()
    return line.strip() or shlex.join(re.findall(r"^ +- (.*)", items, re.M)[1:])


def defaults():
    """What the processes are given for each variable that .env may leave out."""
    return dict(re.findall(r"^    (\w+): \$\{\w+:-(.*)\}$", FILE, re.M))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as held:
        return held.getsockname()[1]
