"""How much of an event anyone but a judge can fill. Entering needs no account."""

from sqlmodel import col, func, select

from app.errors import Code, Conflict
from app.rules.event import MOST_PLAYERS, LogAction
from app.services.core.change import Change
from app.store.tables import LogEntry, Player

ENTRIES_FROM_ONE_VISITOR = 2000
"""Large, because he may be a whole hall."""
ENTRIES_FROM_THE_PUBLIC = MOST_PLAYERS - 1000
"""The rest are kept for judges."""
CHANGES_TO_ONE_ENTRY = 500

_REPEATABLE = (
    LogAction.CALL_OPEN,
    LogAction.LIST_SAVE,
    LogAction.PLAYER_ANSWERS,
    LogAction.PLAYER_CHECK_IN,
    LogAction.PLAYER_CLAIM,
    LogAction.PLAYER_CONTACT,
    LogAction.PLAYER_SIT_OUT,
    LogAction.PLAYER_UPDATE,
)


def check_share_of_entries(current: Change, visitor: str) -> None:
    mark = col(Player.visitor)
    counts = select(func.count(mark), func.count().filter(mark == visitor))
    public, own = current.session.exec(counts.where(Player.event_id == current.event.id)).one()
    if own >= ENTRIES_FROM_ONE_VISITOR:
        cause = f"{own:,} entries have already come from your network."
    elif public >= ENTRIES_FROM_THE_PUBLIC:
        cause = f"{public:,} people have already registered."
    else:
        return
    raise Conflict(f"{cause} Ask a judge to enter you.", code=Code.LIMIT_REACHED)


def check_share_of_log(current: Change, player: Player) -> None:
    """For what a player can do again and again, each time adding a line to the log."""
    if current.by_judge:
        return
    lines = select(func.count()).where(
        LogEntry.player_id == player.id, col(LogEntry.action).in_(_REPEATABLE)
    )
    if current.session.exec(lines).one() >= CHANGES_TO_ONE_ENTRY:
        raise Conflict(
            f"This entry has had {CHANGES_TO_ONE_ENTRY} changes and calls, which is the most. "
            "Go to a judge, who can still do this for you.",
            code=Code.LIMIT_REACHED,
        )
