"""A copy that is away refuses every act, so it offers none."""

import re

from tests.guidance.test_faults import acts, console, queue_of, step_of


def mark(event, *, away):
    event("PUT", "/away", {"away": away})


def test_a_player_is_not_offered_his_check_in(hall):
    event = hall("AB", check_in=True)
    mark(event, away=True)
    assert acts(step_of(event, "A")) == []
    mark(event, away=False)
    assert acts(step_of(event, "A")) == ["check_in"]


def test_the_judges_step_says_that_it_is_away(hall, signed_in):
    event = hall("AB", check_in=True)
    mark(event, away=True)
    step = event("GET", "/next")["step"]
    assert (step["kind"], acts(step)) == ("away", [])
    assert "has moved to the hall" in signed_in.get(f"{console(event)}/rounds").text


def test_nothing_is_offered_in_a_round(hall, signed_in):
    event = hall(lists=True)
    finished, reported = event.pair()["games"]
    event.score(finished, 3, 1)
    event.score(reported, 3, 1, by=event.token(reported, "a"))
    event("PUT", f"/players/{reported['b']}/call", {})
    here = console(event)
    buttons = {
        here: "/rounds/1/clock",
        f"{here}/games/{reported['id']}": "/confirm",
        f"{here}/log": "/undo",
    }

    def offered():
        return [
            any(acts(step_of(event, name)) for name in event.ids),
            any(map(acts, queue_of(event))),
            any(line["can_undo"] for line in event.log()),
            *(address in signed_in.get(page).text for page, address in buttons.items()),
        ]

    assert all(offered())
    mark(event, away=True)
    assert not any(offered())
    assert [item["kind"] for item in queue_of(event)] == ["call"]
    for page in ("players", "rounds", "slips"):
        assert signed_in.get(f"{here}/{page}").status_code == 200


def test_an_entrys_page_offers_only_a_card_and_a_link(hall, signed_in):
    event = hall("AB")
    page = f"{console(event)}/players/{event.ids['A']}"

    def forms():
        return set(re.findall(rf'action="{page}([^"]*)"', signed_in.get(page).text))

    assert forms() == {"", "/adjustments", "/drop", "/link", "/remove"}
    mark(event, away=True)
    assert forms() == {"/link"}
