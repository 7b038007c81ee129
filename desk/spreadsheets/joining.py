"""One sheet for each character, although a roster, her own tab and a log may all speak of her."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from desk.imports.cargo import Sheet
from desk.spreadsheets.asking import Asking
from desk.spreadsheets.cells import clipped


def joined(sources: Sequence[Sequence[Sheet]], asking: Asking) -> list[Sheet]:
    """Namesakes within one source stay apart."""
    found: dict[tuple[str, int], Sheet] = {}
    for sheets in sources:
        seen: Counter[str] = Counter()
        for sheet in sheets:
            name = sheet.name.casefold()
            key = name, seen[name]
            seen[name] += 1
            if key in found and not sheet.only_if_known:
                asking.skip(
                    f"A second tab's “{clipped(sheet.name)}”",
                    "It is taken as the same character. Where the two differ, the first is kept.",
                )
            found[key] = _both(found[key], sheet) if key in found else sheet
    return list(found.values())


def _both(first: Sheet, second: Sheet) -> Sheet:
    # Traits by name are better than a total, whichever came first.
    named = (second.whole_groups & first.totals_only) - second.totals_only
    kept = first.whole_groups - named
    return replace(
        first,
        details={**second.details, **first.details},
        player=second.player if first.player is None else first.player,
        coterie=second.coterie if first.coterie is None else first.coterie,
        traits={key: dots for key, dots in second.traits.items() if key[0] not in kept}
        | {key: dots for key, dots in first.traits.items() if key[0] not in named},
        whole_groups=first.whole_groups | second.whole_groups,
        totals_only=(first.totals_only - named) | (second.totals_only - kept),
        xp_earned=second.xp_earned if first.xp_earned is None else first.xp_earned,
        xp_unspent=second.xp_unspent if first.xp_unspent is None else first.xp_unspent,
        xp_history=[*first.xp_history, *second.xp_history],
        remarks=[*first.remarks, *second.remarks],
    )
