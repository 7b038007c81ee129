from chronicle.rulebooks.schema import Rulebook


def spends_traits(book: Rulebook) -> bool:
    """Whether its sheets have named Physical Traits, which is what a challenge bids."""
    physical = book.group.get("physical")
    return physical is not None and physical.style == "named"
