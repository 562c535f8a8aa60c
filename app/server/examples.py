"""Example answers for the API's description: one sample event, seen from every route.

A key is a response model's name, or a route's where that route shows something else. A test checks
each against its schema.
"""

from typing import Any

from app.api.screens import OpenScreen
from app.api.tools.setup import Turn
from app.api.tools.table_check import EXAMPLE_LAYOUT
from app.rules.event import EventSettings
from app.rules.statistics import CONFIDENCE
from app.rules.swiss.metrics import METRICS
from app.services.packs.packs import DEFAULT_PACK

Json = dict[str, Any]

_AT = "2026-05-02T10:15:00Z"
_PLAYER = {
    "id": 3,
    "name": "Sample Able",
    "club": "Sample Club",
    "status": "active",
    "stand_by": False,
    "side": "either",
}
_LINK = {"token": "tEXAMPLE"}
_CALL = {"player_id": 3, "table": 1, "note": "Line of sight", "at": _AT}
_LOG_LINE = {
    "id": 41,
    "at": _AT,
    "actor": "Sample Judge",
    "action": "player.drop",
    "summary": "Sample Able dropped",
    "game_id": None,
    "player_id": 3,
    "before": {"status": "active"},
    "after": {"status": "dropped"},
    "undone": False,
    "can_undo": True,
}
_ROW = {
    "rank": 1,
    "player_id": 3,
    "name": "Sample Able",
    "club": "Sample Club",
    "points": 6,
    "wins": 1,
    "draws": 0,
    "losses": 0,
    "win_score": 1,
    "opponents_mean": 2,
    "margin": 4,
    "dropped": False,
    "adjustments": [],
}


def answer_examples() -> Json:
    of_events = _events() | _players() | _games() | _judging() | _setting_up() | _statistics()
    return of_events | _friendlies() | _club() | _around_the_day()


def _events() -> Json:
    name = {"slug": "winter-open", "name": "Winter Open"}
    line = {**name, "starts_at": _AT, "players": 16, "round": 1, "finished": False}
    return {
        "EventList": {"events": [line]},
        "EventOut": {
            **name,
            "pack": DEFAULT_PACK,
            "pack_version": 1,
            "revision": 1,
            "phase": "registration",
            "round": None,
            "registration_open": True,
            "lists_public": False,
            "away": False,
            "logo": None,
            "schedule": [],
            **EventSettings().model_dump(),
        },
        "StandingsOut": {"event": "Winter Open", "round": 1, "rows": [_ROW], "champion": None}
        | {"ranked_by": [metric.field for metric in METRICS["points"]], "clubs": [], "sides": None},
        "Fixtures": {
            "rounds": [{"number": 1, "games": [{"a": 3, "b": 9, "game_id": 7}], "sits_out": 4}]
        },
    }


def _friendlies() -> Json:
    friendly = {
        "game": 7,
        "latest_game": 7,
        "names": {"a": "Sample Able", "b": "Sample Baker"},
        "begun": True,
        "brought": {},
        "clock": "ready",
        "seconds_left": 10800,
        "proposals": ["start_clock", "more_time"],
        "asked_by": "a",
        "asked_for": "start_clock",
        "kept_until": _AT,
    }
    tokens = {"a": "tEXAMPLE-A", "b": "tEXAMPLE-B"}
    return {"FriendlyStarted": {"game": 7, "tokens": tokens}, "FriendlyOut": friendly}


def _club() -> Json:
    rated = {"name": "Sample Able", "rating": 1562.4, "deviation": 88.1, "games": 7}
    entry = {"event": "winter-open", "player_id": 3, "rank": 2}
    season = {"slug": "season-2027", "name": "Season 2027", "count": 3}
    placing = {"event": "winter-open", "place": 2, "players": 16, "points": 94, "counted": True}
    row = {"rank": 1, "person": 4, "name": "Sample Able", "points": 94, "events": [placing]}
    award = {"kind": "best_axis", "title": "Best Axis", "player_id": 3}
    return {
        "PersonOut": {"id": 4, **rated, "entries": [entry]},
        "Ratings": {"rows": [{"person": 4, **rated, "provisional": False}]},
        "Fitted": {"rows": [{"id": "Sample Able", "rating": 1534.2, "deviation": 114.9}]},
        "SeasonOut": season,
        "SeasonList": {"seasons": [season]},
        "SeasonStandings": {"season": "Season 2027", "count": 3, "rows": [row]},
        "Awards": {"awards": [award], "open_votes": []},
        "PrizeAdded": {"id": 2},
    }


def _players() -> Json:
    private: Json = {"contact": None, "shares_contact": False, "fixed_table": None}
    private |= {"paid": True, "answers": {"Lunch?": "Yes"}, "door_code": "K7M3XA"}
    detail = {**_PLAYER, "checked_in": True, "axis": None, "allied": None, "private": private}
    detail |= {"sits_out": [], "person": 4}
    return {
        "PlayerOut": _PLAYER,
        "drop_player": _PLAYER | {"status": "dropped"},
        "PlayerList": {"players": [_PLAYER | {"person": 4}]},
        "PlayerDetail": detail,
        "Registered": _PLAYER | _LINK,
        "Link": _LINK,
    }


def _battle() -> Json:
    hq = {"id": "hq", "name": "Battalion HQ", "stands": 3}
    whole = hq | {"lost": [], "demoralized": False, "exited": False, "held_back": False}
    whole |= {"effective": True}
    loss = {"seat": "b", "company": "hq", "stand": 2, "lost": True}
    return {
        "revision": 2,
        "turn": 4,
        "companies": {"a": [whole], "b": [whole | {"lost": [2]}]},
        "score": {"a": {"low": 0, "high": 0}, "b": {"low": 0, "high": 0}},
        "sheet": {"companies": {"a": [hq], "b": [hq | {"remaining": 2}]}},
        "made": [{"mark": mark, "by": "a", "turn": 4} for mark in ({"turn": 4}, loss)],
        "hidden": None,
        "closed": False,
    }


def _games() -> Json:
    unset = "axis roll_off layout companies result reported_by dispute points winner lines"
    unset += " exercise last_day final_at opponent_contact"
    paired = {
        "id": 7,
        "round": 1,
        "table": 1,
        "a": 3,
        "b": 9,
        "revision": 1,
        "status": "playing",
        "reason": "Drawn by lot.",
        "extra_minutes": 0,
        **dict.fromkeys(unset.split()),
    }
    hq = {"id": "hq", "name": "Battalion HQ", "stands": 3, "quality": "regular", "morale": 8}
    sided = {"axis": "b", "layout": EXAMPLE_LAYOUT, "companies": {"a": [hq], "b": [hq]}}
    points = {"a": 6, "b": 2}
    reported = paired | {"revision": 3, "result": {"points": points}}
    final = reported | {"status": "final", "points": points, "winner": "a"}
    dispute = {"status": "disputed", "reported_by": "a", "dispute": "I hold marker b1."}
    round_ = {"number": 1, "final": False, "draft": False, "bye": None, "note": ""}
    round_ |= {"last_day": None}
    return {
        "GameOut": paired | sided | {"revision": 2},
        "BattleOut": _battle(),
        "roll_off": paired | {"revision": 2, "roll_off": {"rolls": [[7, 4]], "winner": "a"}},
        "put_result": final,
        "confirm_result": final | {"reported_by": "a"},
        "dispute_result": reported | dispute,
        "set_extra_time": paired | {"revision": 2, "extra_minutes": 10},
        "undo_sides": paired | {"revision": 4},
        "RoundOut": round_ | {"games": [paired]},
        "SwapCosts": {"costs": ["Sample Able and Sample Baker have already met."]},
        "Clock": {"state": "running", "seconds_left": 10_800},
    }


def _judging() -> Json:
    notice = {"kind": "dispute", "message": "Table 1 is disputed.", "game_id": 7, "player_id": None}
    shortfall = {"player_id": 9, "what": "no Axis battalion", "blocks": True}
    report = {
        "act": "report_result",
        "primary": True,
        "method": "PUT",
        "path": "/api/v1/games/7/result",
        "body": {"revision": 2},
        "needs": ["points"],
    }
    in_play = {"round": 1, "shortfalls": [], "actions": [report]}
    step = {"game_ids": [7], "out_of_time": [], "player_ids": [], "reason": None, **in_play}
    own = {
        "game_id": 7,
        "open_game_ids": [7],
        "other_id": 9,
        "seconds_left": 5400,
        "provisional": False,
        "reminders": {},
    }
    return {
        "Attention": {"notices": [notice], "calls": [_CALL], "lacks": [shortfall]},
        "JudgeNext": {
            "step": {"kind": "await_results", **step},
            "queue": [notice | {"round": 1, "actions": [report]}],
        },
        "PlayerNext": {
            "kind": "play",
            **in_play,
            **own,
            **dict.fromkeys(["place", "points", "to_come"]),
        },
        "drop_absent": {"players": [_PLAYER | {"status": "dropped"}]},
        "CallOut": _CALL,
        "AdjustmentOut": {"id": 1, "points": -2, "reason": "Late list"},
        "Log": {"entries": [_LOG_LINE]},
        "LogLine": _LOG_LINE | {"undone": True, "can_undo": False},
    }


def _setting_up() -> Json:
    turn = Turn.model_validate(Turn.model_json_schema()["examples"][0])
    screen = OpenScreen.of_setup(turn.setup).model_dump() | {"map": "<svg>…</svg>"}
    odds = {"command_failure": 0.07, "morale_pass": 0.5, "morale_pass_with_staff_order": 0.75}
    return {
        "OpenScreen": screen,
        "Screen": {key: value for key, value in screen.items() if key != "setup"},
        "Preview": {"legal": True, "problems": [], "region": []},
        "TerrainOut": {
            "club": {"version": 1, "inventory": None, "blocking": ["forest", "hill"]},
            "shortages": [],
            "tables": {"1": {"terrain": EXAMPLE_LAYOUT["terrain"]}},
        },
        "BattleOdds": {"groups": [{"group": 1, **odds}]},
    }


def _statistics() -> Json:
    record = {"games": 100, "wins": 45, "draws": 10, "losses": 45}
    score = {"score": 0.5, "low": 0.4038, "high": 0.5962, "verdict": "unclear"}
    score |= {"adjusted": {"score": 0.48, "low": 0.37, "high": 0.59}}
    axis = {"id": "axis", "pack": None, "name": "Axis", "detail": "", **record, **score}
    counted = {"games": 100, "events": ["winter-open"], "confidence": CONFIDENCE}
    others: Json = {group: [] for group in ("roles", "allowances", "battalions", "upgrades")}
    return {"StatisticsOut": {**counted, "sides": [axis], **others}}


def _around_the_day() -> Json:
    told = {"id": 1, "text": "Lunch", "at": _AT, "seconds_left": 2700, "showing": True}
    able = {"id": 3, "name": "Sample Able", "club": "Sample Club", "side": "axis", "points": 6}
    baker = {"id": 9, "name": "Sample Baker", "club": None, "side": "allied", "points": 2}
    game = {"id": 7, "table": 1, "a": able, "b": baker, "status": "final", "winner": "a"}
    round_ = {"number": 1, "title": "Round 1", "final": False, "last_day": None, "bye": None}
    sent = {"key": "msg_1", "type": "round.published", "subject": "Round 1", "at": _AT}
    sent_once = {**sent, "status": "sent", "attempts": 1, "outcome": "It answered 200."}
    hook = {"id": 1, "format": "json", "host": "club.example", "stopped": False, "waiting": 0}
    changes = ["1 entry added: Sample Walk-in", "Round 1: 8 new games, 8 new results"]
    return {
        "AnnouncementOut": told,
        "Announcements": {"announcements": [told]},
        "Pairings": {**round_, "games": [game]},
        "Claimed": {"id": 3, **_LINK},
        "EventUpdated": {"slug": "winter-open", "changes": changes, "lost": []},
        "HookAdded": {"id": 1, "secret": "whsec_EXAMPLE"},
        "Hooks": {"webhooks": [{**hook, "deliveries": [sent_once]}]},
    }
