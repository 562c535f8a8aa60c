import re

import pytest
from playwright.sync_api import expect

from tests.services.test_players import TYPED_IN


def test_settings_are_saved_in_the_events_time_zone_and_kept_when_refused(hall, signed_in):
    event = hall("", check_in=True)
    page = f"/console/events/{event.slug}/settings"
    typed = {"name": "Spring", "time_zone": "Europe/London", "list_deadline": "2027-03-28T10:00"}
    refused = signed_in.submit(page, **typed, rounds="0")
    assert refused.status_code == 422 and 'value="Spring"' in refused.text

    saved = signed_in.submit(page, **typed, final="true", starts_at="2027-03-28T11:00")
    assert 'value="2027-03-28T10:00"' in saved.text and "ends at 01:50" in saved.text
    settings = event("GET", "")
    assert (settings["list_deadline"], settings["check_in"]) == ("2027-03-28T09:00:00Z", False)


def test_the_queue_offers_a_no_show_for_a_player_who_left(hall, signed_in):
    event = hall()
    game = event.pair()["games"][0]
    event.player(event.name(game["b"]), "drop")
    home = f"/console/events/{event.slug}"
    assert "Pair the round again" in signed_in.get(home).text
    signed_in.submit(home, f"{home}/games/{game['id']}/result")
    assert event.round()["games"][0]["result"]["no_show"] == "b"


def test_the_queue_seats_a_late_entrant_against_the_bye(hall, signed_in):
    event = hall("ABC")
    event.pair()
    home = f"/console/events/{event.slug}"
    signed_in.submit(f"{home}/players", name="Late")
    signed_in.submit(home, f"{home}/rounds/1/games")
    assert (len(event.round()["games"]), event.round()["bye"]) == (2, None)


def test_a_swap_is_shown_before_it_is_made(hall, signed_in):
    event = hall("ABC")
    draft = event.pair(draft=True)
    address = f"/console/events/{event.slug}/rounds/1"
    preview = f"{address}?swap={draft['bye']}&swap={draft['games'][0]['a']}"
    assert "The bye goes to" in signed_in.get(preview).text
    assert event.round() == draft
    signed_in.submit(preview, f"{address}/swap")
    assert event.round()["bye"] == draft["games"][0]["a"]


def test_a_judge_names_other_finalists(hall, signed_in):
    event = hall(rounds=1)
    event.play(A=4, B=3, C=2, D=1)
    event.pair(draft=True)
    rounds = f"/console/events/{event.slug}/rounds"
    named = {"first": event.ids["C"], "second": event.ids["A"], "reason": "B has left"}
    signed_in.submit(f"{rounds}/2", rounds, **named)
    assert event.round()["games"][0]["b"] == event.ids["C"]


def test_a_typed_in_battalion_is_approved_from_the_queue(hall, signed_in):
    event = hall("A", lists=True)
    event.register("B", axis=TYPED_IN)
    home = f"/console/events/{event.slug}"
    assert "needs your approval" in signed_in.get(home).text
    page = f"{home}/players/{event.ids['B']}"
    signed_in.submit(page, f"{page}/lists/axis/approve")
    assert "Pair round 1" in signed_in.get(home).text


def test_the_second_of_two_judges_sees_the_first_result_and_keeps_his_own(hall, signed_in):
    event = hall()
    game = event.pair()["games"][0]
    page = f"/console/events/{event.slug}/games/{game['id']}"
    form = signed_in.form(page, f"{page}/result")
    event.score(game, 6, 2)
    refused = signed_in.post(f"{page}/result", data=form | {"points.a": "77", "points.b": "1"})
    assert refused.status_code == 409 and "6–2" in refused.text and 'value="77"' in refused.text


def test_marker_values_are_on_the_page_only_when_asked_for(hall, signed_in):
    event = hall("AB", lists=True)
    game = event.sides(event.pair()["games"][0])
    page = f"/console/events/{event.slug}/games/{game['id']}"
    assert "is worth" not in signed_in.get(page).text
    assert signed_in.get(f"{page}?reveal=true").text.count("is worth") == 6
    assert event.log()[0]["actor"] == "Sample Organiser"


def test_every_page_shows_names_as_text_at_every_stage(hall, signed_in):
    event = hall(["<b>Bold</b>", "B", "C"], lists=True, rounds=1)
    home = f"/console/events/{event.slug}"
    tabs = ["", "/players", "/rounds", "/slips", "/standings", "/log", "/settings"]
    pages = [home + tab for tab in (*tabs, f"/players/{event.ids['<b>Bold</b>']}")]
    pages += [f"/p/{token}{tab}" for token in event.tokens.values() for tab in ("", "/entry")]
    for step in (lambda: None, event.pair, event.finish, event.pair, event.finish):
        step()
        for page in pages:
            shown = signed_in.get(page)
            assert shown.status_code == 200 and "<b>Bold" not in shown.text, page


def test_another_game_shows_nothing_of_battalions_or_markers(hall, signed_in):
    event = hall("AB", game="combat-hq")
    home, own = f"/console/events/{event.slug}", f"/p/{event.tokens['A']}"
    pages = [home, f"{home}/players", f"{home}/players/{event.ids['A']}", f"{home}/settings"]
    pages += [f"/e/{event.slug}/register", own, f"{own}/entry"]
    texts = [signed_in.get(page).text for page in pages]
    game = event.pair()["games"][0]["id"]
    pages += [f"{home}/games/{game}", f"{own}/games/{game}/result"]
    for text in texts + [signed_in.get(page).text for page in pages]:
        words = re.sub('<input type="hidden"[^>]*>', "", text.partition("<main")[2]).lower()
        assert [word for word in ("battalion", "marker", "axis") if word in words] == []


def test_undo_is_offered_only_for_what_still_stands(hall, signed_in):
    event = hall("AB")
    game = event.score(event.pair()["games"][0], 6, 2)
    event.result(game, {"points": {"a": 7, "b": 2}, "revision": game["revision"]})
    event.player("A", "drop")
    event.player("A", "return")
    log = signed_in.get(f"/console/events/{event.slug}/log").text
    returned, corrected = re.findall(r'aria-label="Undo: ([^"]*)"', log)
    assert returned == "A returned" and "7–2" in corrected


def test_completing_lists_leads_to_whoever_else_lacks_them(hall, signed_in):
    event = hall("", lists=True)
    home = f"/console/events/{event.slug}"
    lists = {"axis.battalion": "de-tank", "allied.battalion": "us-rifle"}
    ids = {name: event.register(name, allied=None)["id"] for name in "AB"}
    landed = [signed_in.submit(f"{home}/players/{ids[n]}", name=n, **lists).url for n in "ABB"]
    assert [url.raw_path.decode().removeprefix(home) for url in landed] == [
        "/players?lacking=true",
        "",
        f"/players/{ids['B']}",
    ]


def test_the_queue_gives_a_leavers_seat_to_whoever_has_the_bye(hall, signed_in):
    event = hall("ABCDE")
    paired = event.pair()
    game, other = paired["games"]
    event.score(other, 6, 2)
    event.player(event.name(game["b"]), "drop")
    home = f"/console/events/{event.slug}"
    signed_in.submit(home, f"{home}/rounds/1/give-seat")
    reseated = event.game_of(event.name(game["a"]))
    assert {reseated["a"], reseated["b"]} == {game["a"], paired["bye"]}


def test_the_queue_seats_a_late_entrant_against_the_stand_by(hall, signed_in):
    event = hall("AB")
    event.register("S", stand_by=True)
    event.pair()
    event.register("Late")
    home = f"/console/events/{event.slug}"
    signed_in.submit(home, f"{home}/rounds/1/games")
    assert event.game_of("Late") == event.game_of("S")


def test_the_log_shows_before_and_after(hall, signed_in):
    event = hall("AB")
    event.score(event.pair()["games"][0], 6, 2)
    lines = re.findall(r"<li>(.*?)</li>", signed_in.get(f"/console/events/{event.slug}/log").text)
    assert lines[:3] == ["status playing", "status final", "result › points: a 6, b 2"]


def test_a_draft_says_when_a_correction_has_overtaken_it(hall, signed_in):
    event = hall()
    event.play()
    game = event.round()["games"][0]
    event.pair(draft=True)
    page = f"/console/events/{event.slug}/rounds/2"
    assert "Pair again" not in signed_in.get(page).text
    event.result(game, {"points": {"a": 0, "b": 9}, "revision": game["revision"]})
    assert "Pair again" in signed_in.get(page).text


@pytest.mark.browser
def test_the_rounds_tab_follows_the_event_and_keeps_a_half_chosen_swap(hall, organiser_page):
    event, page = hall("ABCDEF"), organiser_page
    page.goto(f"/console/events/{event.slug}/rounds")
    games = event.pair()["games"]
    page.get_by_text("Swap two players, or move the bye").click()
    page.locator("#swap-first").select_option(str(games[2]["a"]))
    page.locator("h1").click()
    event.score(games[0], 17, 2)
    expect(page.get_by_text("17 – 2")).to_be_visible()
    expect(page.locator("#swap-first")).to_have_value(str(games[2]["a"]))


def test_the_tables_page_is_under_settings(hall, signed_in):
    page = signed_in.get(f"/console/events/{hall('').slug}/tables").text
    assert re.findall(r'aria-current="page"\s*>([^<]+)', page)[-2:] == ["Settings", "Tables"]


def test_a_clash_left_unsettled_is_asked_about_in_view_after_a_reload(hall, open_page):
    event = hall("")
    judge = open_page(f"/console/events/{event.slug}/settings", phone=True, signed_in=True)
    judge.get_by_text("Tables and set-up").click()
    judge.get_by_label("By the players").check()
    event("PATCH", "", {"setup": "tabletop"})
    judge.get_by_role("button", name="Save settings").click()
    expect(judge.get_by_role("alert").first).to_contain_text("It is now “On the tabletop”.")

    judge.get_by_role("button", name="Save settings").scroll_into_view_if_needed()
    judge.reload()
    expect(judge.locator(".draft-choice tbody td")).to_have_text(
        ["On the tabletop", "By the players"]
    )
    expect(judge.locator(".draft-choice")).to_be_in_viewport(ratio=0.9)
    judge.get_by_role("button", name="Use what I had typed").click()
    judge.get_by_role("button", name="Save settings").dblclick()
    expect(judge.get_by_text("The settings are saved.")).to_be_visible()
    assert event("GET", "")["setup"] == "players"


@pytest.mark.parametrize("page", ["settings", "judges", "pack"])
def test_an_organiser_has_the_same_frame_on_each_page_of_the_settings(hall, signed_in, page):
    event = hall("A")
    home = f"/console/events/{event.slug}"
    signed_in.submit(f"{home}/print", f"{home}/away")
    shown = signed_in.get(f"{home}/{page}").text
    assert "Webhooks" in shown and "Unlock this copy" in shown


def test_an_entry_in_a_draft_is_offered_neither_removal_nor_standing_by(hall, signed_in):
    event = hall()
    page = f"/console/events/{event.slug}/players/{event.ids['A']}"
    offers = ("Remove this entry", "Stand-by player")
    assert all(offer in signed_in.get(page).text for offer in offers)
    event.pair(draft=True)
    assert not any(offer in signed_in.get(page).text for offer in offers)


def test_an_entry_that_cannot_return_says_why(hall, signed_in):
    event = hall()
    event.register("Old", stand_by=True)
    event.player("Old", "drop")
    page = f"/console/events/{event.slug}/players/{event.ids['Old']}"
    assert f"{page}/return" in signed_in.get(page).text
    event.register("New", stand_by=True)
    shown = signed_in.get(page).text
    assert f"{page}/return" not in shown and "New is already the stand-by" in shown


def test_a_form_has_the_limits_of_its_model(hall, signed_in):
    event = hall("A")
    home = f"/console/events/{event.slug}"
    for page, name, limits in (
        (home, "minutes", 'min="1" max="1440"'),
        (f"{home}/players", "club", 'maxlength="80"'),
        (f"{home}/settings", "venue", 'maxlength="200"'),
        ("/console/seasons", "count", 'min="1"'),
    ):
        assert re.search(f'<input[^>]* name="{name}"[^>]* {limits}', signed_in.get(page).text)
