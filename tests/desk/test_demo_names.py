from itertools import islice
from pathlib import Path

from desk.demo import cast


def test_the_largest_cast_takes_no_name_that_the_demo_gives_to_someone_else():
    written = "".join(file.read_text() for file in Path(cast.__file__).parent.rglob("*.py"))
    assert [name for name in islice(cast.names(), 5000) if f'"{name}"' in written] == []
