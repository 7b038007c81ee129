"""What an override covers."""

from collections.abc import Collection, Iterable

OVERDRAWN = "The purse is overdrawn."


def unforeseen(broken: Iterable[str], overridden: Collection[str]) -> list[str]:
    """An override covers the rules that its author was shown, and none broken since."""
    return [rule for rule in broken if rule not in overridden]
