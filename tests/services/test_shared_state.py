from random import Random

import pytest

from app.services.core.access import PUBLIC
from app.services.core.loading import load_state
from app.services.core.lookup import find_event
from app.services.core.reading import read_event


def test_rows_that_readers_share_cannot_be_changed(hall, db):
    event = hall("AB")
    event.play()
    state = read_event(db, PUBLIC, event.slug)
    for row, column in (
        (state.event, "name"),
        (state.active[0], "name"),
        (state.games[1][0], "reason"),
    ):
        with pytest.raises(AttributeError, match="shared"):
            setattr(row, column, "Another")


def test_a_state_advanced_game_by_game_is_the_one_that_a_fresh_load_gives(hall, db):
    event, rng = hall("ABCDEFG"), Random(1)
    event.play()
    games = event.round()["games"] + event.pair()["games"]
    players = read_event(db, PUBLIC, event.slug).players
    for _ in range(30):
        game = event.api("GET", f"/games/{rng.choice(games)['id']}")
        seen, points = {"revision": game["revision"]}, {"points": {"a": rng.randrange(9), "b": 4}}
        if game["status"] == "final" and rng.random() < 0.5:
            event.api("DELETE", f"/games/{game['id']}/result", params=seen)
        else:
            by = event.token(game, "a") if game["status"] == "playing" else ...
            event.result(game, rng.choice([points, points, {"no_show": "b"}]) | seen, by=by)

        shared = read_event(db, PUBLIC, event.slug)
        with db.read() as session:
            fresh = load_state(session, find_event(session, event.slug))
        assert shared.players is players, "the event was loaded again"
        assert (shared.standings, shared.games) == (fresh.standings, fresh.games)
