"""Each format through the API: what it adds, what it refuses, and that it travels."""

import io
import json
from itertools import combinations

import pytest
from pypdf import PdfReader

from tests.fixtures.hall import LISTS


def meetings(event, numbers):
    rounds = [event("GET", f"/rounds/{number}") for number in numbers]
    return sorted(sorted(event.name(g[s]) for s in "ab") for r in rounds for g in r["games"])


def declare(hall, sides, **settings):
    event = hall("", lists=True, sides="declared", **settings)
    for name, side in zip("ABCDEFGH", sides.split(), strict=False):
        unneeded = {each: None for each in LISTS if side not in (each, "either")}
        event.register(name, side=side, **unneeded)
    return event


def get(event, path):
    headers = {"Authorization": f"Bearer {event.api.token}"}
    answer = event.api.client.get(f"/api/v1/events/{event.slug}{path}", headers=headers)
    assert answer.status_code == 200, answer.text
    return answer


@pytest.mark.parametrize(
    "chosen",
    [
        {"pairing": "round-robin", "sides": "declared"},
        {"pairing": "round-robin", "capacity": 21},
        {"sides": "declared", "game": "efs"},
        {"axis_places": 4},
        {"league": True, "check_in": True},
        {"league": True, "list_deadline": "2100-01-01T00:00"},
    ],
    ids=str,
)
def test_a_senseless_combination_is_refused(api, hall, chosen):
    api("POST", "/events", {"name": "Sample", **chosen}, expect=422)
    hall("AB")("PATCH", "", chosen, expect=422)


@pytest.mark.parametrize(
    "change",
    [{"ranking": "wins"}, {"pairing": "round-robin"}, {"sides": "declared"}, {"league": True}],
)
def test_the_format_is_fixed_by_round_1(hall, change):
    event = hall()
    event.pair()
    assert "format" in event("PATCH", "", change, expect=409)["detail"]
    event("DELETE", "/rounds/1")
    event("PATCH", "", change)


def test_an_unlisted_event_is_in_no_list_and_no_statistics(api, hall, visitor, signed_in):
    event = hall("AB", lists=True, listed=False, name="Quiet Night")
    event.score(event.sides(event.pair()["games"][0]), 6, 2)
    assert api("GET", "/events")["events"] == [] and api("GET", "/stats")["games"] == 0
    assert not any("Quiet Night" in visitor.get(page).text for page in ("/", "/stats"))
    assert "Quiet Night" in visitor.get(f"/e/{event.slug}").text
    assert "Quiet Night" in signed_in.get("/console").text
    event("PATCH", "", {"listed": True})
    assert api("GET", "/stats")["games"] == 1


def test_two_narrow_wins_beat_one_rout(hall):
    event = hall(ranking="wins", rounds=2, final=False)
    first, second = event.pair()["games"]
    event.score(first, 2, 1)
    event.score(second, 30, 0)
    top, other = event.pair()["games"]
    assert (top["a"], top["b"]) == (second["a"], first["a"])
    event.score(top, 0, 1)
    event.score(other, 1, 1)
    standings = event("GET", "/standings")
    assert standings["champion"] == first["a"] and standings["ranked_by"][0] == "win_score"


def test_a_round_robin_of_five_with_a_swap(hall, visitor):
    event = hall("ABCDE", pairing="round-robin", final=False)
    draft = event.pair(draft=True)
    assert event("GET", "/fixtures", by=None)["rounds"] == []
    event("POST", "/rounds/1/swap", {"players": [draft["bye"], draft["games"][0]["a"]]})
    event("POST", "/rounds/1/publish")
    planned = event("GET", "/fixtures", by=None)["rounds"]
    assert event("GET", "")["rounds"] == len(planned) == 5
    event.finish()
    second = event.pair()
    event("POST", "/rounds/2/swap", {"players": [g["a"] for g in second["games"]]}, expect=409)
    event("PATCH", "", {"rounds": 4}, expect=409)
    event.finish()
    assert [event.play()["bye"] for _ in range(3)] == [each["sits_out"] for each in planned[2:]]
    assert meetings(event, range(1, 6)) == [list(pair) for pair in combinations("ABCDE", 2)]
    rows = event.standings().values()
    assert {row["wins"] + row["losses"] for row in rows} == {4}
    assert sum(row["points"] for row in rows) == 80
    assert visitor.get(f"/e/{event.slug}/standings").text.count(">6–2</a>") == 10


def test_a_round_robin_takes_one_latecomer_and_settles_a_leavers_games(hall):
    event = hall("ABC", pairing="round-robin", final=False, bye_points=5)
    first = event.play()
    event.register("D")
    assert "no empty place" in event("POST", "/players", {"name": "E"}, expect=409)["detail"]
    leaver = event.name(first["games"][0]["b"])
    event.player(leaver, "drop")
    for _ in range(2):
        assert event.pair()["bye"] is None
        assert "no_show" in event.game_of(leaver)["result"]
        event("DELETE", f"/rounds/{event.number}")
        event.number -= 1
        event.play()
    assert len({tuple(pair) for pair in meetings(event, (1, 2, 3))}) == 5
    assert event.standings()[leaver]["losses"] == 3 and event("GET", "/standings")["champion"]


def test_a_round_robin_has_twenty_places_and_no_stand_by(hall):
    event = hall([f"Sample {n}" for n in range(20)], pairing="round-robin")
    event("POST", "/players", {"name": "One more"}, expect=409)
    event("POST", "/players", {"name": "Spare", "stand_by": True}, expect=409)
    event("PATCH", "", {"pairing": "swiss"})
    event.register("One more")
    event("PATCH", "", {"pairing": "round-robin"}, expect=409)


def test_declared_sides_come_with_the_pairing(api, hall, visitor):
    event = declare(hall, "axis axis axis axis allied either")
    assert "Allied is 2 short" in visitor.get(f"/e/{event.slug}/register").text
    games = event.pair()["games"]
    [exercise] = [game for game in games if game["exercise"]]
    assert exercise["axis"] is None and "could not be avoided" in exercise["reason"]
    assert exercise["companies"]["a"] == exercise["companies"]["b"]
    for game in games:
        assert game["layout"] and event.name(game[game["axis"] or "a"]) in "ABCD"
        other = "a" if game["axis"] == "b" else "b"
        event.sides(game, other, expect=409)
        api("POST", f"/games/{game['id']}/sides/undo", by=event.token(game, "a"), expect=409)
        event.score(game, *((7, 2) if other == "b" else (2, 7)))
    assert event("GET", "/standings")["sides"] == {"axis": 14, "allied": 4}
    assert api("GET", "/stats")["games"] == 2
    assert 'transform="translate(722)"' in visitor.get(f"/e/{event.slug}/display").text


def test_a_swap_sets_sides_afresh_and_a_change_of_side_outdates_a_draft(hall):
    event = declare(hall, "axis axis allied allied")
    event.pair(draft=True)
    event("PATCH", f"/players/{event.ids['A']}", {"side": "allied", **LISTS})
    assert "old sides" in event("POST", "/rounds/1/publish", expect=409)["detail"]
    event("PATCH", f"/players/{event.ids['A']}", {"side": "axis"})
    one, two = event("POST", "/rounds/1/publish")["games"]
    swapped = [one[one["axis"]], two["b" if two["axis"] == "a" else "a"]]
    assert "exercise" in event("POST", "/rounds/1/swap", {"players": swapped})["costs"][0]
    assert {g["exercise"] for g in event.round()["games"] if g["layout"]} == {"axis", "allied"}
    event("POST", f"/log/{next(e for e in event.log() if e['can_undo'])['id']}/undo")
    assert [g["axis"] for g in event.round()["games"]] == [one["axis"], two["axis"]]


def test_two_who_said_either_choose_even_with_no_lists(hall):
    event = hall("AB", sides="declared")
    [game] = event.pair()["games"]
    assert game["axis"] is None
    assert event.sides(game, "b", by=event.token(game, "a"))["axis"] == "b"
    event.score(game, 1, 4)
    assert event("GET", "/standings")["sides"] == {"axis": 4, "allied": 1}


def test_places_by_side(hall):
    event = declare(hall, "axis axis allied either", axis_places=1)

    def waiting():
        return [p["name"] for p in event("GET", "/players")["players"] if p["status"] == "waiting"]

    assert waiting() == ["B"]
    event("PATCH", f"/players/{event.ids['C']}", {"side": "axis"}, by=event.tokens["C"], expect=409)
    event("PATCH", f"/players/{event.ids['A']}", {"side": "either"}, by=event.tokens["A"])
    assert waiting() == []


def test_clubs_are_on_the_page_the_projector_and_the_exports(hall, visitor):
    event = hall("")
    for name, club in zip("ABCDEF", ["North Guild", "South Guild"] * 3, strict=True):
        assert event("GET", "/standings")["clubs"] == []
        event.register(name, club=club)
    event.play(A=9, C=9, E=9, B=1, D=1, F=2)
    assert event("GET", "/standings")["clubs"] == [
        {"rank": 1, "name": "North Guild", "points": 27},
        {"rank": 2, "name": "South Guild", "points": 4},
    ]
    assert 'id="clubs"' in visitor.get(f"/e/{event.slug}/standings").text
    assert "clubs-slide" in visitor.get(f"/e/{event.slug}/display").text
    assert "1,North Guild,27," in get(event, "/files/clubs.csv").text
    assert "North Guild 27" in printed(event, "/standings.pdf")


def printed(event, path):
    pages = PdfReader(io.BytesIO(get(event, path).content)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def in_play(hall, name):
    if name == "declared":
        event = declare(hall, "axis axis axis axis allied", ranking="wins")
    else:
        chosen = {"league": True} if name == "league" else {"pairing": "round-robin"}
        event = hall("ABCDE", lists=True, **chosen)
    event.play()
    game = event.pair()["games"][0]
    event.score(game, 3, 1, by=event.token(game, "a"))
    if name == "league":
        event("PUT", f"/players/{event.ids['A']}/sit-out/3")
        event.api("POST", f"/games/{event.round()['games'][1]['id']}/clock", {"action": "start"})
    return event


@pytest.mark.parametrize(
    ("name", "words"),
    [("declared", "AXIS"), ("league", "Play your game by"), ("round robin", "Fixtures to come")],
)
def test_each_format_on_paper_and_in_spreadsheets(hall, name, words):
    event = in_play(hall, name)
    assert words.lower() in printed(event, "/rounds/2/pairings.pdf").lower()
    assert "Players level on" in printed(event, "/standings.pdf")
    for paper in ("slips", "briefings"):
        assert ("table 1" in printed(event, f"/rounds/2/{paper}.pdf").lower()) != (name == "league")
    for sheet in ("standings", "pairings", "results", "players", "clubs", "sides"):
        lines = get(event, f"/files/{sheet}.csv").text.splitlines()
        assert len({line.count(",") for line in lines}) == 1, sheet
    assert (",Bye" in get(event, "/files/results.csv").text) != (name == "round robin")


@pytest.mark.both_databases
@pytest.mark.parametrize("name", ["declared", "league", "round robin"])
def test_each_format_travels_in_the_event_file(api, hall, name):
    event = in_play(hall, name)
    file = event("GET", "/export")
    event.slug = api("POST", "/events/import", content=json.dumps(file))["slug"]
    again = event("GET", "/export")
    assert file["version"] == 2
    for part in ("settings", "players", "rounds"):
        assert again[part] == file[part]
    event.ids = {player["name"]: player["id"] for player in event("GET", "/players")["players"]}
    event.finish()
    assert event.pair()["games"]
    file["settings"]["league"] = name != "league"
    api("POST", "/events/import", content=json.dumps(file), expect=422)


def test_a_finished_axis_v_allies_day_says_which_side_won(hall, visitor):
    event = hall("", sides="declared", rounds=1, final=False)
    event.register("Ann", side="axis")
    event.register("Bob", side="allied")
    event.pair()
    assert "Allies win" not in visitor.get("/e/open").text
    event.finish(Ann=1, Bob=5)
    for page in ("", "/standings", "/display"):
        assert "The Allies win" in visitor.get(f"/e/open{page}").text
