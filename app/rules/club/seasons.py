"""A season's points (R3)."""

USUAL_COUNT = 3
_FULL_FIELD = 16


def points_for(place: int, players: int) -> int:
    """In whole numbers throughout, so that a half is rounded up exactly."""
    doubled = (120 + 5 * min(players, _FULL_FIELD)) * (players - place + 1)
    return (doubled + players) // (2 * players)
