import re

import pytest

from app.errors import Invalid
from app.web.console.slips import read_slip


@pytest.mark.parametrize(
    "line", ["12 7 3", " 12  7\t3 ", "12+7+3", "12.7.3", "12 7-3", "12: 7 - 3"]
)
def test_any_separator_will_do(line):
    slip = read_slip(line)
    assert (slip.table, slip.result.points.a, slip.result.points.b) == (12, 7, 3)


@pytest.mark.parametrize(
    "line",
    [
        "",
        "12 7",
        "12 7 3 1",
        "12 -7 3",
        "12 1000 3",
        "x 1 2",
        "1 2c 3c",
        "1 x 3c",
        "1 2a 3a",
        "1 x 3a",
    ],
)
def test_anything_else_is_refused(line):
    with pytest.raises(Invalid):
        read_slip(line)


def test_x_marks_who_did_not_come():
    assert [read_slip(f"1 {line}").result.no_show for line in ("x 0", "0 X", "x x")] == [
        "a",
        "b",
        "both",
    ]


def test_a_mistyped_table_never_replaces_a_result(hall, signed_in):
    event = hall()
    event.pair()
    page = f"/console/events/{event.slug}/slips"
    signed_in.submit(page, slip="1 6 2")
    assert signed_in.submit(page, slip="1 6 2").status_code == 200
    refused = signed_in.submit(page, slip="1 9 9")
    assert refused.status_code == 409 and "Not saved. Slip: 1 9 9" in refused.text
    assert "no table 7" in signed_in.submit(page, slip="7 9 9").text
    assert event.round()["games"][0]["points"] == {"a": 6, "b": 2}


def test_c_marks_who_conceded(hall, signed_in):
    event = hall(bye_points=5)
    [game, _] = event.pair()["games"]
    shown = signed_in.submit(f"/console/events/{event.slug}/slips", slip="1 1 3C").text
    assert f"{event.name(game['b'])} conceded" in shown
    winner = event.standings()[event.name(game["a"])]
    assert (winner["points"], winner["wins"]) == (5, 1)


def test_e7_a_marks_who_played_axis_and_the_game_counts_in_the_statistics(hall, signed_in):
    event = hall(lists=True)
    event.pair()
    page = f"/console/events/{event.slug}/slips"
    signed_in.submit(page, slip="1 6 2a")
    signed_in.submit(page, slip="2 1 3")
    assert [game["axis"] for game in event.round()["games"]] == ["b", None]
    signed_in.submit(page, slip="2 1a 3")
    assert signed_in.submit(page, slip="1 6a 2").status_code == 409
    assert [game["axis"] for game in event.round()["games"]] == ["b", "a"]
    assert event.api("GET", "/stats?pack=example")["games"] == 2


def test_undoing_a_slip_takes_back_the_sides_that_it_set_and_no_others(hall, signed_in):
    event = hall("ABCDEF", lists=True)
    _, agreed, recorded = event.pair()["games"]
    event.sides(agreed)
    page = f"/console/events/{event.slug}/slips"
    for slip in ("1 6a 2", "2 6a 2", "3 6 2"):
        signed_in.submit(page, slip=slip)
    event.sides(recorded)
    for line in event.log():
        if line["action"] == "result.entered":
            event("POST", f"/log/{line['id']}/undo")
    games = event.round()["games"]
    assert [(game["status"], game["axis"]) for game in games] == [
        ("playing", None),
        ("playing", "a"),
        ("playing", "a"),
    ]
    assert f"{event.name(games[0]['b'])} played Axis" in signed_in.submit(page, slip="1 1 4a").text


def test_a_slip_is_saved_even_if_its_sides_cannot_be(hall, signed_in):
    event = hall()
    event.pair()
    shown = signed_in.submit(f"/console/events/{event.slug}/slips", slip="1 6a 2").text
    assert "The sides are not recorded" in shown
    assert event.round()["games"][0]["points"] == {"a": 6, "b": 2}


def test_a_call_is_seen_while_typing_slips(hall, signed_in):
    event = hall()
    event.pair()
    call = f"/p/{event.tokens['A']}/call"
    signed_in.submit(call, note="Line of sight")
    assert "1 call." in signed_in.get(f"/console/events/{event.slug}/slips").text


def test_an_earlier_rounds_slips_are_read_back_against_its_own_games(hall, signed_in):
    event = hall(league=True)
    earlier = event.pair()["games"]
    event.pair()
    shown = signed_in.get(f"/console/events/{event.slug}/slips?round=1").text
    assert re.findall(r'data-a="(\w)"\s+data-b="(\w)"', shown) == [
        (event.name(game["a"]), event.name(game["b"])) for game in earlier
    ]


@pytest.mark.parametrize(
    ("chosen", "points", "high"),
    [
        ({}, 20, False),
        ({}, 21, True),
        ({"marker_scoring": "any"}, 32, False),
        ({"marker_scoring": "any"}, 33, True),
        ({"game": "efs"}, 77, False),
    ],
)
def test_a_bounced_key_is_saved_and_pointed_out(hall, signed_in, chosen, points, high):
    event = hall(**chosen)
    event.pair()
    page = f"/console/events/{event.slug}/slips"
    assert ("unusually high" in signed_in.submit(page, slip=f"1 3 {points}").text) == high
    assert (">High<" in signed_in.get(page).text) == high
    assert event.round()["games"][0]["points"] == {"a": 3, "b": points}
