"""The database tables, one module an area. Importing the package fills `metadata`."""

from app.store.tables.accounts import Account, Credential, EventJudge, PasswordGuess
from app.store.tables.base import metadata, utc_now
from app.store.tables.battles import Battle, BattleKey
from app.store.tables.events import (
    Announcement,
    Event,
    EventRevision,
    LogEntry,
    Logo,
    Prize,
    Ruling,
    TableTerrain,
)
from app.store.tables.friendlies import Friendly
from app.store.tables.games import Game, Round, Scenario
from app.store.tables.hooks import Delivery, Webhook
from app.store.tables.packs import PackVersion
from app.store.tables.people import PeopleChange, Person, Season, SeasonEvent, Tie
from app.store.tables.players import Adjustment, ArmyList, JudgeCall, Player
from app.store.tables.receipts import FormReceipt
from app.store.tables.trackers import Tracker

__all__ = [
    "Account",
    "Adjustment",
    "Announcement",
    "ArmyList",
    "Battle",
    "BattleKey",
    "Credential",
    "Delivery",
    "Event",
    "EventJudge",
    "EventRevision",
    "FormReceipt",
    "Friendly",
    "Game",
    "JudgeCall",
    "LogEntry",
    "Logo",
    "PackVersion",
    "PasswordGuess",
    "PeopleChange",
    "Person",
    "Player",
    "Prize",
    "Round",
    "Ruling",
    "Scenario",
    "Season",
    "SeasonEvent",
    "TableTerrain",
    "Tie",
    "Tracker",
    "Webhook",
    "metadata",
    "utc_now",
]
