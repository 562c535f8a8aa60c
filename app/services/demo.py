"""A sample club with a past season and an event in play, made through the real services."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from random import Random
from typing import Any
from zlib import crc32

from app.rules.army import Pack, Selection, UpgradeChoice, build_battalion
from app.rules.battle.marks import BattleMark, ReachMark, StandMark, TurnMark
from app.rules.event import Result
from app.rules.scoring import Nearness, Sheet, SheetCompanies, SheetCompany, SheetMarker
from app.rules.terms import SEATS, Seat, Side
from app.services.club.seasons import NewSeason, create_season
from app.services.core.access import Actor, player_actor
from app.services.entries.links import reissue_link
from app.services.entries.players import NewPlayer, register
from app.services.events.events import NewEvent, create_event
from app.services.games import clock, results, sides
from app.services.games.battles import mark_battle
from app.services.games.games import GameView, view_game, view_round
from app.services.judging import calls
from app.services.packs.packs import DEFAULT_PACK, read_pack
from app.services.rounds import rounds
from app.store.database import Database
from app.store.tables import utc_now

_JUDGE = Actor("Sample Judge", organiser=True)
_CLUBS = ("Sample Club North", "Sample Club South", "Sample Club East", "Sample Club West", None)
_CALL_SIGNS = """Able Baker Charlie Dog Easy Fox George How Item Jig King Love Mike Nan Oboe Peter
Queen Roger Sugar Tare Uncle Victor William X-ray Yoke Zebra"""
_TABLES_IN_DETAIL = 32
"""Further tables get plain totals, so that a demo of thousands still starts quickly."""
_PAST_EVENTS = {"Sample Spring Cup": 280, "Sample Summer Push": 190, "Sample Autumn Offensive": 100}
"""With how many days ago each was played."""
_REGULARS = 12
_LOSSES_A_TURN = 2


def build_season(db: Database) -> str:
    """Finished events among the first of the sample players. Returns the season's slug."""
    rng, slugs = Random(1943), []
    for name, days_ago in _PAST_EVENTS.items():
        start = (utc_now() - timedelta(days=days_ago)).replace(hour=9, minute=0)
        slugs.append(slug := _open_event(db, name, start, final=False, round_minutes=150))
        _enter(db, slug, sorted(rng.sample(range(_REGULARS), 8)), rng)
        for number in (1, 2, 3):
            _play_round(db, slug, number, rng)
    return create_season(db, _JUDGE, NewSeason(name="Sample Season", events=slugs, count=2)).slug


def build(db: Database, players: int) -> str:
    """Round 1 is over, and round 2 has tables at every stage. Returns the event's slug."""
    rng = Random(1944)
    start = (utc_now() - timedelta(hours=4)).replace(minute=0)
    slug = _open_event(db, "Sample Open", start, games_per_day=2)
    _enter(db, slug, range(players), rng)
    _play_round(db, slug, 1, rng)
    games = _open_round(db, slug, 2)
    clock.set_clock(db, _JUDGE, slug, 2, "start")
    for game in games[:_TABLES_IN_DETAIL]:
        _play_part(db, slug, game, rng)
    return slug


def link_at_table_1(db: Database, slug: str) -> str:
    """The private link of a player who is in the middle of his game."""
    game = view_round(db, _JUDGE, slug, 2).games[0].game
    return f"/p/{reissue_link(db, _JUDGE, slug, game.a_id)}"


def _open_event(db: Database, name: str, start: datetime, **settings: Any) -> str:
    new = NewEvent(
        name=name,
        details="A sample event. Its players and results are made up.",
        venue="The Sample Hall",
        seed=crc32(name.encode()),
        attacker_forward="exactly",
        starts_at=start.replace(second=0, microsecond=0),
        **settings,
    )
    return create_event(db, _JUDGE, new).slug


def _enter(db: Database, slug: str, indexes: Iterable[int], rng: Random) -> None:
    _, pack = read_pack(db, DEFAULT_PACK)
    for index in indexes:
        entry = NewPlayer(
            name=_name(index),
            club=_CLUBS[index % len(_CLUBS)],
            axis=_selection(pack, "axis", rng),
            allied=_selection(pack, "allied", rng),
        )
        register(db, _JUDGE, slug, entry)


def _play_round(db: Database, slug: str, number: int, rng: Random) -> None:
    for game in _open_round(db, slug, number):
        results.submit_result(db, _JUDGE, game.game.id, play_table(db, game, rng))


def _name(index: int) -> str:
    signs = _CALL_SIGNS.split()
    lap, sign = divmod(index, len(signs))
    return f"Sample {signs[sign]} {lap + 1}" if lap else f"Sample {signs[sign]}"


def _selection(pack: Pack, side: Side, rng: Random) -> Selection:
    while True:
        base = rng.choice(pack.battalions)
        selection = Selection(battalion=base.id)
        if build_battalion(pack, selection).side == side:
            break
    upgrades = [upgrade for upgrade in pack.upgrades if upgrade.division == base.division]
    for upgrade in rng.sample(upgrades, len(upgrades)):
        chosen = (*selection.upgrades, UpgradeChoice(id=upgrade.id))
        larger = Selection(battalion=base.id, upgrades=chosen)
        if build_battalion(pack, larger).legal:
            selection = larger
    return selection


def _open_round(db: Database, slug: str, number: int) -> list[GameView]:
    rounds.pair(db, _JUDGE, slug, rounds.NewRound(number=number))
    return view_round(db, _JUDGE, slug, number).games


def play_table(db: Database, game: GameView, rng: Random) -> Result:
    """Set sides, and make up how the table stands when time is called."""
    if game.game.table > _TABLES_IN_DETAIL:
        return Result.model_validate({"points": {seat: rng.randrange(15) for seat in SEATS}})
    sides.set_sides(db, _JUDGE, game.game.id, rng.choice(SEATS))
    view = view_game(db, _JUDGE, game.game.id)
    assert view.layout is not None and view.battalions is not None
    nearness: tuple[Nearness, ...] = ("occupies", "occupies", "near", "away", "away")
    markers = [
        SheetMarker(id=marker.id, a=rng.choice(nearness), b=rng.choice(nearness))
        for marker in view.layout.markers
    ]
    companies = {
        seat: [
            SheetCompany(id=company.id, remaining=rng.randint(company.stands // 3, company.stands))
            for company in battalion.companies
        ]
        for seat, battalion in view.battalions.items()
    }
    return Result(sheet=Sheet(markers=markers, companies=SheetCompanies.model_validate(companies)))


def _play_part(db: Database, slug: str, view: GameView, rng: Random) -> None:
    def player(seat: Seat) -> Actor:
        return player_actor(view.players[seat])

    game_id, stage = view.game.id, view.game.table % 8
    if stage == 0:
        return
    result = play_table(db, view, rng)
    if stage in (1, 4):
        _mark_turns(db, player("a"), game_id, rng)
    if stage in (2, 3, 5, 6):
        results.submit_result(db, player("a"), game_id, result)
    revision = view_game(db, _JUDGE, game_id).game.revision
    if stage in (2, 6):
        results.confirm_result(db, player("b"), game_id, revision)
    elif stage == 5:
        results.dispute_result(db, player("b"), game_id, revision, "My HQ is within 10″ of A1.")
    elif stage == 7:
        calls.call_judge(db, player("a"), slug, view.game.a_id, "Line of sight through a wood")


def _mark_turns(db: Database, player: Actor, game_id: int, rng: Random) -> None:
    view = view_game(db, player, game_id)
    assert view.layout is not None and view.battalions is not None
    stands = [
        StandMark(seat=seat, company=company.id, stand=number, lost=True)
        for seat, battalion in view.battalions.items()
        for company in battalion.companies
        for number in range(2, company.stands + 1)
    ]
    rng.shuffle(stands)
    marks: list[BattleMark] = [
        ReachMark(seat=marker.owner, marker=marker.id, reach="occupies")
        for marker in view.layout.markers[::2]
        if marker.at
    ]
    for turn in range(4):
        marks += [TurnMark(turn=turn + 1), *stands[turn * _LOSSES_A_TURN :][:_LOSSES_A_TURN]]
    mark_battle(db, player, game_id, "sample", marks)
