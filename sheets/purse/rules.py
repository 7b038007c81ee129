from chronicle.rulebooks.schema import Rulebook


def income(book: Rulebook, resources: int) -> int:
    """A month's income in cents. Past the table's end, its last row holds."""
    table = book.money.monthly_income
    return table[min(resources, len(table) - 1)] * 100


def lifestyle(book: Rulebook, resources: int) -> int:
    return income(book, resources) * book.money.lifestyle_percent // 100
