"""R2: an erased person is nowhere in the database."""

import json
import re

import pytest

from app.store.backups import stored_tables
from app.store.snapshot_folders import every_snapshot
from tests.club.people import people_of
from tests.services.test_players import TYPED_IN

NAME = "Zoë Quillfeather"
TRACES = re.compile("quillfe?ather|marmoset|zq@example", re.IGNORECASE)


def traces_in(db):
    with db.read() as session:
        connection = session.connection()
        rows = [
            (t.name, row)
            for t in stored_tables(connection)
            for row in connection.execute(t.select())
        ]
    return [(table, row) for table, row in rows if TRACES.search(str(tuple(row)))]


@pytest.mark.both_databases
def test_the_name_is_nowhere_in_the_database_an_export_or_at_last_a_snapshot(
    api, db, hall, signed_in
):
    db.settings.snapshots_kept = 5
    event = hall("ABC", lists=True, details=f"Tea by {NAME}")
    typed = TYPED_IN | {"custom": TYPED_IN["custom"] | {"name": f"{NAME}'s Raiders"}}
    own = event.register(
        "Zoë Quillfather", club="Marmoset Guild", contact="zq@example.org", axis=typed
    )
    event("PATCH", f"/players/{own['id']}", {"name": NAME}, by=own["token"])
    event.ids[NAME], event.tokens[NAME] = event.ids.pop("Zoë Quillfather"), own["token"]
    event.player(NAME, "lists/axis/approve")
    games = event.pair()["games"]
    event("POST", "/rounds/1/swap", {"players": [game["a"] for game in games]})
    game = event.game_of(NAME)
    seat, other = ("a", "b") if game["a"] == own["id"] else ("b", "a")
    event.sides(game, seat, by=own["token"])
    reported = event.score(game, 3, 1, by=own["token"])
    dispute = {"revision": reported["revision"], "note": f"{NAME.upper()} miscounted"}
    api("POST", f"/games/{game['id']}/result/dispute", dispute, by=event.token(game, other))
    event.player(NAME, "adjustments", {"points": -1, "reason": f"{NAME} was late"})
    event("POST", "/rulings", {"title": "Dice", "text": f"As {NAME} asked"})
    for name in (NAME, "A"):
        event("PUT", f"/players/{event.ids[name]}/call", {"note": f"Ask {NAME}, zq@example.org"})
    event.finish()
    event.pair()
    second, third = hall("A"), hall("")
    signed_in.submit(f"/console/events/{second.slug}/players", name=NAME)
    third("POST", "/players/import", content=f"Name\n{NAME}\nB\n".encode())
    third("DELETE", f"/players/{third('GET', '/players')['players'][0]['id']}")
    person = people_of(event)[NAME]
    standings, ratings = event.standings(), api("GET", "/ratings")["rows"]
    assert len({table for table, _ in traces_in(db)}) >= 8

    label = api("POST", f"/people/{person}/erase")["name"]
    assert label == f"Former player {person}" and traces_in(db) == []
    if db.is_sqlite:
        stored = b"".join(file.read_bytes() for file in db.settings.data_dir.glob("adjutant.db*"))
        assert not TRACES.search(stored.decode("latin-1"))
    for each in (event, second, third):
        file = json.dumps(each("GET", "/export"))
        assert not TRACES.search(file)
        api("POST", "/events/import", content=file)
    api("GET", f"/events/{event.slug}/players/{own['id']}/next", by=own["token"], expect=401)
    assert [row["points"] for row in event.standings().values()] == [
        r["points"] for r in standings.values()
    ]
    assert (
        api("GET", f"/people/{person}")["games"]
        == next(r for r in ratings if r["person"] == person)["games"]
    )

    page = f"/console/people/{person}"
    said = " ".join(signed_in.get(page).text.split())
    assert "2 snapshots still hold" in said
    assert "No snapshot holds" in signed_in.submit(page, f"{page}/snapshots/delete").text
    [fresh] = every_snapshot(db.settings)
    assert not TRACES.search(fresh.read_bytes().decode("latin-1"))


def test_nobody_else_is_touched_even_by_a_name_that_is_a_word(api, hall):
    event = hall(["a", "Ann", "Ann Lee", "final"], name="Annual")
    namesake = hall("")
    event("PATCH", f"/players/{event.ids['Ann']}", {"contact": "one@example.org"})
    namesake.register("Ann", contact="two@example.org")
    event.play()
    for name, person in people_of(event).items():
        if name != "Ann Lee":
            api("POST", f"/people/{person}/erase")
    summaries = [entry["summary"] for entry in event.log()]
    assert "Ann Lee registered" in summaries and "Created Annual" in summaries
    assert list(people_of(namesake)) == ["Ann"] and namesake.log()[0]["summary"] == "Ann registered"
    event("POST", f"/log/{next(e for e in event.log() if e['can_undo'])['id']}/undo")


def test_the_organiser_hears_of_namesakes_and_open_events_that_erasing_leaves(hall, signed_in):
    over = hall(["Jörg Sample", "B"], name="Spring", rounds=1, final=False)
    over.play()
    league = hall(["Jörg Sample", "C"], name="League")
    page = f"/console/people/{people_of(over)['Jörg Sample']}"
    assert "Not erased" not in signed_in.get(page).text
    hall(["Jorg Sample"], name="Summer")
    shown = signed_in.get(page).text
    assert "1 other person with a like name" in shown and "Merge as Jorg Sample" in shown
    assert "goes on being paired in League until" in shown
    assert "is still paired in" in signed_in.submit(page, f"{page}/erase").text
    league.player("Jörg Sample", "drop")
    assert "is still paired in" not in signed_in.get(page).text
