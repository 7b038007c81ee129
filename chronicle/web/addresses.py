"""`reverse` for the pages of a chronicle, quick enough to call for each row of a list."""

from functools import lru_cache

from django.urls import reverse

BLANK = 918273645546372819


def address(name: str, slug: str, *args: object) -> str:
    if all(type(each) is int and each >= 0 for each in args):
        return _shape(name, slug, len(args)).format(*args)
    return reverse(name, args=[slug, *args])


@lru_cache(maxsize=4096)
def _shape(name: str, slug: str, ids: int) -> str:
    """The address with a blank for each id. From the right, since a slug may be any number."""
    return "{}".join(reverse(name, args=[slug, *[BLANK] * ids]).rsplit(str(BLANK), ids))
