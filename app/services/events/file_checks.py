"""What an event file must pass beyond its own shape: its pack, its score sheets and its logo."""

from base64 import b64decode, b64encode

from app.errors import Invalid, Refusal
from app.files.event import EventFile, FiledGame, GamePlace, Outcome
from app.files.event_reader import damaged, read_event_file
from app.files.logo import read_logo
from app.rules.army import FaultyPack, Pack, validate_pack
from app.rules.event import GameStatus
from app.rules.event.actions import NEW_SCENARIO_ACTIONS, RESULT_ACTIONS
from app.rules.scoring import Sheet, complete_sheet, score_sheet
from app.services.games.scenarios import known_companies, known_markers
from app.store.tables import Scenario


def checked_file(data: bytes) -> tuple[EventFile, Pack]:
    file = read_event_file(data)
    pack = _pack(file)
    _check_sheets(file)
    if file.logo is not None:
        try:
            file.logo = b64encode(read_logo(b64decode(file.logo))).decode()
        except (Refusal, ValueError):
            raise damaged("Its logo is not a picture.") from None
    return file, pack


def _pack(file: EventFile) -> Pack:
    try:
        return validate_pack(file.pack)
    except FaultyPack as faulty:
        raise damaged(faulty.message) from None


def _check_sheets(file: EventFile) -> None:
    """Every score sheet that stands, or that an undo could bring back, must fit its game."""
    games = file.games
    outcomes: list[tuple[GamePlace, Outcome]] = list(games.items())
    set_up_again = set()
    for entry in reversed(file.log):
        if entry.action in NEW_SCENARIO_ACTIONS:
            set_up_again.add(entry.game)
        elif entry.action in RESULT_ACTIONS and entry.game and entry.game not in set_up_again:
            outcomes.append((entry.game, Outcome.model_validate(entry.before)))
    for place, outcome in outcomes:
        try:
            _check_sheet(games[place], outcome)
        except Refusal as refusal:
            where = f"round {place.round}, table {place.table}"
            raise damaged(f"A score sheet of {where} is wrong. {refusal.message}") from None


def _check_sheet(game: FiledGame, outcome: Outcome) -> None:
    if outcome.result is None or (sheet := outcome.result.sheet) is None:
        return
    if game.scenario is None:
        raise Invalid("The game has no sides.")
    scenario = Scenario(**game.scenario.model_dump(mode="json"))
    whole = complete_sheet(sheet, known_markers(scenario), known_companies(scenario))
    score_sheet(whole)
    if outcome.status == GameStatus.FINAL:
        score_sheet(sheet)
        if _ids(sheet) != _ids(whole):
            raise Invalid("Its markers or companies are not those of the game.")


def _ids(sheet: Sheet) -> list[set[str]]:
    parts = (sheet.markers, sheet.companies.a, sheet.companies.b)
    return [{each.id for each in part} for part in parts]
