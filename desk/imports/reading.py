"""What the rest of the desk asks about imports."""

from sheets.models import Character


def player_names(chronicle_id: int) -> dict[int, str]:
    """Who plays each character: a member, or else whoever has yet to claim her."""
    played = Character.rows_of(chronicle_id).filter(player__isnull=False)
    return dict(played.values_list("pk", "player__name"))
