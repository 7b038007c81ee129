from collections.abc import Iterable

from sheets.tokens.models import Stack


def tokens_held(members: Iterable[int]) -> dict[int, int]:
    """By member id. One who has never had a token is left out."""
    return dict(Stack.objects.filter(member__in=members).values_list("member_id", "tokens"))
