"""The briefing and the console's Tables page, without a browser."""

import html
import json
import re

import pytest

from app.web.setup.seals import seal_values, unseal_values


def words(response):
    assert response.status_code == 200, response.text
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def test_a_briefing_is_worked_out_for_its_reader(hall, visitor):
    event = hall(["Ann <b>", "Bob"], lists=True)
    game = event.sides(event.pair()["games"][0])
    markers = event.api("GET", f"/games/{game['id']}?reveal=true")["layout"]["markers"]
    answer = visitor.get(f"/p/{event.token(game, 'a')}?reveal=true")
    told = set(re.findall(r"([AB]\d) is worth (\d)", words(answer)))
    assert told == {(m["id"].upper(), str(m["value"])) for m in markers if m["owner"] == "a"}
    assert f'data-facing="{game["layout"]["seats"]["a"]["edge"]}"' in answer.text
    assert "Ann <b>" not in answer.text
    allied = event.name(game["b"]).split()[0]
    assert f"Defender ({allied}" in words(answer) and f"Weapons of {allied}" in words(answer)


def test_a_shared_phones_briefing_hides_values_until_both_are_ready(hall, visitor):
    event = hall("AB", lists=True)
    game = event.sides(event.pair()["games"][0])
    host, guest = (event.token(game, seat) for seat in "ab")
    moves = f"/games/{game['id']}/setup/moves"
    event.api("POST", moves, {"op": "share"}, by=guest)
    for seat in "ab":
        assert "is worth" not in words(visitor.get(f"/p/{host}?reveal=true"))
        event.api("POST", moves, {"op": "ready", "seat": seat}, by=host)
    assert "A1 is worth" in words(visitor.get(f"/p/{host}?reveal=true"))


def test_the_tabletop_gets_a_checklist_and_no_editor(hall, visitor):
    event = hall("AB", lists=True, setup="tabletop")
    game = event.sides(event.pair()["games"][0])
    home = f"/p/{event.token(game, 'b')}"
    text = words(visitor.get(home))
    steps = ["First road", "Second road", "Choice of edge", "Exactly 1 goes", "Up to 3 go"]
    assert sorted(steps, key=text.index) == steps
    assert visitor.get(f"{home}/games/{game['id']}/setup").status_code == 409


def test_an_editor_opens_only_for_its_own_game(hall, visitor, signed_in):
    event, other = hall("ABCD", lists=True), hall("EF")
    game, next_table = (event.sides(each) for each in event.pair()["games"])
    editor = f"/games/{game['id']}/setup"
    assert visitor.get(f"/p/{event.token(next_table, 'a')}{editor}").status_code == 404
    assert signed_in.get(f"/console/events/{other.slug}{editor}").status_code == 404
    assert signed_in.get(f"/console/events/{event.slug}{editor}").status_code == 200


def test_an_organiser_stocks_generates_and_prints_the_tables(hall, signed_in):
    event = hall("ABCD")
    page = f"/console/events/{event.slug}/tables"

    def send(action, **fields):
        return signed_in.submit(page, f"{page}/{action}", **fields)

    def own(count):
        return words(send("inventory", kind="forest", length="9", breadth="", count=count))

    assert "2 short" in own("6")
    refused = send("generate", count="2")
    assert refused.status_code == 422 and "2 short" in refused.text
    assert "short" not in own("8")
    send("generate", count="2")
    assert words(signed_in.get(f"{page}/print")).count("Forest , 9") == 8

    assert send("blocking", blocking=["buildings"]).status_code == 422
    assert "needs a piece that blocks sight" in words(send("blocking", blocking=["hill"]))
    send("2/clear")
    assert list(event("GET", "/terrain")["tables"]) == ["1"]


def test_the_tables_page_has_an_organisers_tabs(hall, signed_in):
    console = f"/console/events/{hall().slug}"
    assert f'href="{console}/webhooks"' in signed_in.get(f"{console}/tables").text


def test_a_large_hall_is_shown_a_page_at_a_time(hall, signed_in):
    event = hall("AB")
    page = f"/console/events/{event.slug}/tables"
    kept = event("POST", "/tables", {"count": 1})["tables"]["1"]
    for number in range(2, 27):
        event("PUT", f"/tables/{number}", kept)
    assert re.findall(r'id="table-(\d+)"', signed_in.get(f"{page}?table=26").text) == ["25", "26"]


@pytest.mark.parametrize("query", ["aggression.a=9", "width=50&depth=60", "seed=x", "theme=moon"])
def test_the_public_editor_refuses_an_impossible_table(visitor, query):
    assert visitor.get(f"/tables/editor?{query}").status_code == 422


def test_d2_values_come_once_for_each_asking_and_never_with_a_refetch(hall, visitor, signed_in):
    event = hall("AB", lists=True)
    game = event.sides(event.pair()["games"][0])
    desk = f"/console/events/{event.slug}/games/{game['id']}"
    for client, page, count in ((visitor, f"/p/{event.token(game, 'a')}", 3), (signed_in, desk, 6)):
        client.get(f"{page}?reveal=true", follow_redirects=False)
        assert "data-value" not in client.get(page, headers={"X-Live": "all"}).text
        shown = client.get(page)
        assert len(set(re.findall(r"\w+ is worth \d", words(shown)))) == count
        assert "no-store" in shown.headers["cache-control"]
        assert "data-value" not in client.get(page).text
    assert [entry["action"] for entry in event.log()].count("markers.reveal") == 1


def test_d2_no_editor_is_sent_a_value(hall, visitor):
    event = hall("AB", lists=True)
    game = event.sides(event.pair()["games"][0])
    for page in (f"/p/{event.token(game, 'a')}/games/{game['id']}/setup", "/tables/editor?seed=1"):
        text = visitor.get(page).text
        screen = json.loads(html.unescape(re.search(r'data-screen="([^"]+)"', text)[1]))
        assert "data-value" not in screen["map"] and not screen.get("setup", {}).get("values")
        assert screen["view"]["values"] == {} and screen["view"]["can"]["values"]
        assert {marker["value"] for marker in screen["view"]["layout"]["markers"]} == {None}


def test_d2_a_seal_opens_only_with_its_key_and_never_repeats():
    values = {"b1": 3, "b2": 1, "b3": 2}
    first, second = (seal_values(values, "key") for _ in range(2))
    assert list(first) == ["b"] and first != second
    assert unseal_values(first["b"], "b", "key") == values
    assert unseal_values(first["b"], "b", "other") == unseal_values("\ud800", "b", "key") == {}


def test_one_players_values_or_word_never_make_the_others_move_stale(hall):
    event = hall("AB", lists=True)
    game = event.sides(event.pair()["games"][0])
    attacker, defender = (event.token(game, seat) for seat in "ab")
    setup = f"/games/{game['id']}/setup"
    seen = {"revision": event.api("GET", setup, by=attacker)["view"]["revision"]}
    for move in ({"op": "values", "values": {"b1": 2, "b2": 3, "b3": 1}}, {"op": "ready"}):
        event.api("POST", f"{setup}/moves", move | seen, by=defender)
    reopen = {"op": "reopen", "step": "attacker_markers"}
    event.api("POST", f"{setup}/moves", reopen | seen, by=attacker, expect=200)
