"""All that the audit log can record. The values are stored, and the API gives them."""

from enum import StrEnum


class LogAction(StrEnum):
    ANNOUNCEMENT_ADD = "announcement.add"
    ANNOUNCEMENT_REMOVE = "announcement.remove"
    CALL_CLOSE = "call.close"
    CALL_OPEN = "call.open"
    CLOCK_EXTRA = "clock.extra"
    CLOCK_KEPT = "clock.kept"
    CLOCK_PAUSE = "clock.pause"
    CLOCK_RESET = "clock.reset"
    CLOCK_START = "clock.start"
    EVENT_AWAY = "event.away"
    EVENT_CREATE = "event.create"
    EVENT_EXPORT = "event.export"
    EVENT_IMPORT = "event.import"
    EVENT_LOGO = "event.logo"
    EVENT_PACK = "event.pack"
    EVENT_UPDATE = "event.update"
    FINAL_STANDS = "final.stands"
    GAME_ASKED = "game.asked"
    GAME_DECLINED = "game.declined"
    GAME_LAST_DAY = "game.last_day"
    GAME_RESEAT = "game.reseat"
    GAME_ROLL_OFF = "game.roll_off"
    GAME_SIDES = "game.sides"
    GAME_SIDES_KEPT = "game.sides_kept"
    GAME_SIDES_QUERIED = "game.sides_queried"
    GAME_SIDES_UNDONE = "game.sides_undone"
    JUDGE_ADD = "judge.add"
    JUDGE_REMOVE = "judge.remove"
    LIST_APPROVE = "list.approve"
    LIST_HOLD = "list.hold"
    LIST_RELEASE = "list.release"
    LIST_REWORK = "list.rework"
    LIST_SAVE = "list.save"
    MARKERS_REVEAL = "markers.reveal"
    PERSON_ERASE = "person.erase"
    PERSON_MOVE = "person.move"
    PLAYER_ADMIT = "player.admit"
    PLAYER_ANSWERS = "player.answers"
    PLAYER_CARDS = "player.cards"
    PLAYER_CHECK_IN = "player.check_in"
    PLAYER_CLAIM = "player.claim"
    PLAYER_CONTACT = "player.contact"
    PLAYER_DROP = "player.drop"
    PLAYER_IMPORT = "player.import"
    PLAYER_LINK = "player.link"
    PLAYER_PAID = "player.paid"
    PLAYER_REGISTER = "player.register"
    PLAYER_REMOVE = "player.remove"
    PLAYER_REMOVE_MANY = "player.remove_many"
    PLAYER_RETURN = "player.return"
    PLAYER_SIT_OUT = "player.sit_out"
    PLAYER_UPDATE = "player.update"
    POINTS_ADJUST = "points.adjust"
    POINTS_REMOVE = "points.remove"
    PRINT_LEFT = "print.left"
    PRINT_POSTER = "print.poster"
    PRIZE_CHANGE = "prize.change"
    PRIZE_REVEAL = "prize.reveal"
    PRIZE_VOTE = "prize.vote"
    RESULT_CLEARED = "result.cleared"
    RESULT_CONFIRMED = "result.confirmed"
    RESULT_CORRECTED = "result.corrected"
    RESULT_DISPUTED = "result.disputed"
    RESULT_ENTERED = "result.entered"
    RESULT_REPORTED = "result.reported"
    RESULT_UNDONE = "result.undone"
    RESULT_WITHDRAWN = "result.withdrawn"
    ROUND_ADD = "round.add"
    ROUND_BYE_RESTORED = "round.bye_restored"
    ROUND_BYE_TAKEN = "round.bye_taken"
    ROUND_LAST_DAY = "round.last_day"
    ROUND_PAIR = "round.pair"
    ROUND_PUBLISH = "round.publish"
    ROUND_SWAP = "round.swap"
    ROUND_WITHDRAW = "round.withdraw"
    RULING_ADD = "ruling.add"
    RULING_REMOVE = "ruling.remove"
    SETUP_ADD = "setup.add"
    SETUP_DONE = "setup.done"
    SETUP_EDGE = "setup.edge"
    SETUP_FINISH = "setup.finish"
    SETUP_MARKER = "setup.marker"
    SETUP_MOVE = "setup.move"
    SETUP_READY = "setup.ready"
    SETUP_REMOVE = "setup.remove"
    SETUP_REOPEN = "setup.reopen"
    SETUP_REROLL = "setup.reroll"
    SETUP_SHARE = "setup.share"
    SETUP_UNDO = "setup.undo"
    SETUP_UNSHARE = "setup.unshare"
    SETUP_VALUES = "setup.values"
    TERRAIN_CLUB = "terrain.club"
    TERRAIN_GENERATE = "terrain.generate"
    TERRAIN_KEEP = "terrain.keep"
    TERRAIN_RELEASE = "terrain.release"
    WEBHOOK_ADD = "webhook.add"
    WEBHOOK_REMOVE = "webhook.remove"


LOCAL_ACTIONS = frozenset(
    {
        LogAction.EVENT_AWAY,
        LogAction.EVENT_EXPORT,
        LogAction.EVENT_IMPORT,
        LogAction.JUDGE_ADD,
        LogAction.JUDGE_REMOVE,
        LogAction.MARKERS_REVEAL,
        LogAction.PERSON_MOVE,
        LogAction.PLAYER_CARDS,
        LogAction.PLAYER_CLAIM,
        LogAction.PLAYER_LINK,
        LogAction.PRINT_LEFT,
        LogAction.PRINT_POSTER,
        LogAction.WEBHOOK_ADD,
        LogAction.WEBHOOK_REMOVE,
    }
)
"""What these do belongs to one server, so an update from a file does not lose it."""


RESULT_ACTIONS = frozenset(
    {
        LogAction.RESULT_CLEARED,
        LogAction.RESULT_CONFIRMED,
        LogAction.RESULT_CORRECTED,
        LogAction.RESULT_DISPUTED,
        LogAction.RESULT_ENTERED,
        LogAction.RESULT_REPORTED,
        LogAction.RESULT_UNDONE,
        LogAction.RESULT_WITHDRAWN,
    }
)
"""Each holds how its game stood, before and after."""

SCORING_ACTIONS = RESULT_ACTIONS | {LogAction.POINTS_ADJUST, LogAction.POINTS_REMOVE}

NEW_SCENARIO_ACTIONS = frozenset(
    {
        LogAction.GAME_RESEAT,
        LogAction.GAME_SIDES,
        LogAction.GAME_SIDES_UNDONE,
        LogAction.SETUP_ADD,
        LogAction.SETUP_DONE,
        LogAction.SETUP_EDGE,
        LogAction.SETUP_FINISH,
        LogAction.SETUP_MARKER,
        LogAction.SETUP_MOVE,
        LogAction.SETUP_READY,
        LogAction.SETUP_REMOVE,
        LogAction.SETUP_REOPEN,
        LogAction.SETUP_REROLL,
        LogAction.SETUP_SHARE,
        LogAction.SETUP_UNDO,
        LogAction.SETUP_UNSHARE,
        LogAction.SETUP_VALUES,
    }
)
"""After one of these, an earlier score sheet no longer fits its game."""

SHEET_ACTIONS = NEW_SCENARIO_ACTIONS - {
    LogAction.SETUP_READY,
    LogAction.SETUP_SHARE,
    LogAction.SETUP_UNSHARE,
}
"""These bear on a score sheet that is being filled in."""
