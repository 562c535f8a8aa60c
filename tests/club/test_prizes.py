"""R5: computed, voted and named prizes."""

import io
import json

import pytest
from pypdf import PdfReader


def won(event):
    return {
        x["kind"]: event.name(x["player_id"]) for x in event("GET", "/awards", by=None)["awards"]
    }


def vote(event, prize, voter, choice, expect=204):
    body = {"player_id": event.ids[choice]}
    event("POST", f"/prizes/{prize}/vote", body, by=event.tokens[voter], expect=expect)


@pytest.fixture
def event(hall):
    """One round, in which the alphabet's earlier player of each game is Axis."""
    event = hall("ABCDEF", lists=True, rounds=1, final=False)
    for game in event.pair()["games"]:
        event.sides(game, min("ab", key=lambda seat: event.name(game[seat])))
    return event


def test_computed_prizes_wait_for_a_champion_and_pass_down(event):
    assert won(event) == {}
    points = dict(zip("ABCDEF", (9, 8, 7, 5, 3, 1), strict=True))
    event.finish(**points)
    games = [sorted(event.name(game[seat]) for seat in "ab") for game in event.round()["games"]]
    axis, allied = (sorted(names) for names in zip(*games, strict=True))
    assert won(event) == {
        "champion": "A",
        "best_axis": "A",
        "best_allied": allied[0],
        "wooden_spoon": "F",
    }
    event("PATCH", "", {"one_prize_each": True})
    assert won(event)["best_axis"] == axis[1] and len(set(won(event).values())) == 4


def test_the_spoon_passes_over_whoever_missed_a_round_and_the_final_earns_no_side_prize(hall):
    event = hall("ABCD", lists=True, rounds=1)
    played, missed = event.pair()["games"]
    event.score(event.sides(played, "b"), 5, 2)
    event.result(missed, {"no_show": "b"})
    final = event.sides(event.pair()["games"][0])
    event.score(final, 30, 0)
    loser = event.name(played["b"])
    assert (won(event)["wooden_spoon"], won(event)["best_axis"]) == (loser, loser)


def test_the_results_and_the_judge_are_told_of_games_that_count_for_neither_side(hall, signed_in):
    event = hall("ABCDEFG", lists=True, rounds=1, final=False)
    with_sides, _, missed = event.pair()["games"]
    event.sides(with_sides)
    event.result(missed, {"no_show": "b"})
    event.finish()
    for page in (f"/e/{event.slug}/standings", f"/console/events/{event.slug}/prizes"):
        assert "sides were not recorded: 1 here." in signed_in.get(page).text


@pytest.mark.both_databases
def test_one_secret_vote_each_that_travels_in_the_event_file(api, event):
    painted, sporting = (
        event("POST", "/prizes", {"kind": k})["id"] for k in ("best_painted", "best_opponent")
    )
    game = event.game_of("A")
    rival = next(event.name(game[seat]) for seat in "ab" if game[seat] != event.ids["A"])
    vote(event, painted, "A", "A", 422)
    vote(event, sporting, "A", next(name for name in "BC" if name != rival), 422)
    vote(event, sporting, "A", rival)
    for voter, choice in ("AE", "BE", "EC"):
        vote(event, painted, voter, choice)
    vote(event, painted, "A", "C", 409)
    event.finish()
    assert "best_painted" not in won(event)
    assert event.log()[3]["summary"] == "E voted: Best painted"

    file = event("GET", "/export")
    assert (file["version"], file["prizes"][0]["voters"]) == (2, [1, 2, 5])
    copy = api("POST", "/events/import", content=json.dumps(file))["slug"]
    assert len(api("POST", f"/events/{copy}/prizes/close-votes")["awards"]) == 6
    event("POST", "/prizes/close-votes")
    vote(event, painted, "C", "A", 409)
    assert (won(event)["best_painted"], won(event)["best_opponent"]) == ("E", rival)


def test_a_held_prize_is_nowhere_until_it_is_revealed(api, event, visitor, signed_in):
    event("PATCH", "", {"hold_prizes": True})
    event("POST", "/prizes", {"title": "Longest journey", "player_id": event.ids["C"]})
    event("POST", "/prizes/reveal", expect=409)
    event.finish()
    person = event("GET", f"/players/{event.ids['C']}")["person"]
    pages = [f"/e/{event.slug}/{page}" for page in ("results", "display")]
    pages += [f"/people/{person}", f"/p/{event.tokens['C']}"]
    assert [x["kind"] for x in event("POST", "/prizes/reveal")["awards"]] == ["wooden_spoon"]
    assert not any("Longest journey" in visitor.get(page).text for page in pages)
    event("POST", "/prizes/reveal")
    assert all("Longest journey" in visitor.get(page).text for page in pages)

    pdf = signed_in.get(f"/console/events/{event.slug}/prizes/certificates.pdf").content
    printed = [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]
    assert len(printed) == 5 and "Longest journey" in printed[1]


def test_certificates_are_on_the_paper_chosen_for_the_other_prints(event, signed_in):
    event.finish()
    signed_in.get(f"/console/events/{event.slug}/print?paper=letter")
    pdf = signed_in.get(f"/console/events/{event.slug}/prizes/certificates.pdf").content
    assert 612 in PdfReader(io.BytesIO(pdf)).pages[0].mediabox


def test_before_a_ceremony_the_projector_names_nobody_and_the_judge_is_led_there(hall, signed_in):
    event = hall(["Ann", "Bob"], rounds=1, final=False, hold_prizes=True)
    vote = event("POST", "/prizes", {"kind": "best_painted"})["id"]
    event.play()
    projector = signed_in.get("/e/open/display").text
    assert "Vote on your phone: Best painted" in projector and "Ann" not in projector
    assert "Hold the ceremony" in signed_in.get("/console/events/open").text
    for voter, chosen in (("Ann", "Bob"), ("Bob", "Ann")):
        event(
            "POST", f"/prizes/{vote}/vote", {"player_id": event.ids[chosen]}, by=event.tokens[voter]
        )
    event("POST", "/prizes/close-votes")
    assert "1 vote. It was a tie" in signed_in.get("/console/events/open/prizes").text
