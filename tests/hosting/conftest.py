import shutil
import socket

import pytest

from tests.hosting.installation import Installation


@pytest.fixture(scope="session")
def built_demo(tmp_path_factory):
    demo = Installation(tmp_path_factory.mktemp("demo"))
    demo.run("demo", "--characters", "3", "--nights", "2")
    return demo


@pytest.fixture
def demo(built_demo, tmp_path):
    """A copy of a small demo. Penance and Elysium have settled 1 and 2 March 1994."""
    shutil.copytree(built_demo.data, tmp_path / "data")
    return Installation(tmp_path)


@pytest.fixture
def empty(tmp_path):
    return Installation(tmp_path)


@pytest.fixture
def closed_port():
    # Bound but not listening, so that nothing else can take it.
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
