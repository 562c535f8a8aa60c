"""`adjutant pair`: pair one round from a JSON file, with no server."""

import json
from pathlib import Path

from app.cli.files import read_file
from app.files.pairing import MAX_BYTES, read_pairing_file
from app.rules.swiss import pair_round


def run(path: Path) -> None:
    entrants, seed, ids = read_pairing_file(read_file(path, MAX_BYTES))
    pairing = pair_round(entrants, seed)
    games = [[ids[a], ids[b]] for a, b in pairing.games]
    print(json.dumps({"games": games, "bye": None if pairing.bye is None else ids[pairing.bye]}))
