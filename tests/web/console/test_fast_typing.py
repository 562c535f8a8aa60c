"""The desk with a queue at it: no key waits for the server."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.network import Network, delay_answers, posts_are

pytestmark = pytest.mark.browser


def names(count):
    return [f"Sample {number}" for number in range(count)]


def points_by_table(event):
    return {game["table"]: game["points"] for game in event.round()["games"] if game["points"]}


def at_the_slips(hall, judge, players):
    event = hall(names(players))
    event.pair()
    judge.goto(f"/console/events/{event.slug}/slips")
    expect(judge.locator("#slip")).to_be_focused()
    return event


def test_c1_32_slips_at_ten_keys_a_second_land_in_order_on_their_tables(hall, organiser_page):
    judge = organiser_page
    event = at_the_slips(hall, judge, 64)
    tables = [*range(11, 33), *range(1, 11)]
    slips = {table: {"a": table % 9, "b": table % 7} for table in tables}
    delay_answers(judge, 1000)

    judge.keyboard.type("".join(f"{t} {p['a']} {p['b']}\n" for t, p in slips.items()), delay=100)

    expect(judge.locator("#saved")).to_contain_text("table 10:", timeout=120_000)
    assert points_by_table(event) == slips
    entered = [line["summary"] for line in event.log() if line["action"] == "result.entered"]
    assert [int(line.split("table ")[1].split(":")[0]) for line in reversed(entered)] == tables


def test_c2_a_refused_slip_is_set_aside_and_the_next_starts_clean(hall, organiser_page, accessible):
    judge = organiser_page
    event = at_the_slips(hall, judge, 28)
    judge.keyboard.type("2\n14 8 4\n")
    expect(judge.locator("#saved")).to_contain_text("table 14:")
    assert points_by_table(event) == {14: {"a": 8, "b": 4}}

    judge.reload()
    expect(judge.get_by_role("alert")).to_contain_text("Not saved. Slip: 2")
    accessible(judge)
    judge.get_by_role("button", name="Edit").click()
    judge.keyboard.type(" 5 1\n")
    expect(judge.locator("#saved")).to_contain_text("table 2:")
    expect(judge.get_by_text("Not saved.")).to_have_count(0)
    assert points_by_table(event)[2] == {"a": 5, "b": 1}


def test_a_refused_slip_cannot_be_edited_into_the_next_round(hall, organiser_page):
    judge = organiser_page
    event = at_the_slips(hall, judge, 4)
    judge.keyboard.type("1 5 1\n2 5 1\n2 1 5\n")
    expect(judge.get_by_role("button", name="Edit")).to_be_visible()
    event.pair()
    judge.reload()
    expect(judge.get_by_role("alert")).to_contain_text("Not saved. Slip: 2 1 5")
    expect(judge.get_by_role("button", name="Edit")).to_be_hidden()


def test_e8_only_what_would_be_accepted_is_read_back(hall, organiser_page):
    event = at_the_slips(hall, organiser_page, 16)
    game = event.round()["games"][7]
    a, b = event.name(game["a"]), event.name(game["b"])
    for line, reading in {
        "8 7": f"{a} 7 – … {b}",
        "8 7 - 3": f"{a} 7 – 3 {b}",
        "8 7a 3c": f"{a} 7 (Axis) – 3 (conceded) {b}",
        "8 7 -3": "That is not a slip",
        "8 7 3 1": "That is not a slip",
        "8 7c 3c": "That is not a slip",
        "8 7a 3a": "That is not a slip",
        "8 x 3c": "That is not a slip",
        "8 7a x": "That is not a slip",
        "8 x x": f"{a} absent – absent {b}",
        "9 7 3": "No table 9",
    }.items():
        organiser_page.locator("#slip").fill(line)
        expect(organiser_page.locator("#slip-reading")).to_have_text(reading)


def test_e8_players_are_added_and_checked_in_with_no_pause(hall, organiser_page):
    event, judge = hall(names(6), check_in=True), organiser_page
    judge.goto(f"/console/events/{event.slug}/players")
    delay_answers(judge, 300)
    judge.get_by_label("Add a player").press_sequentially("Anna\nAnn\nBob Sample\nBobby Sample\n")
    expect(judge.locator("#players tbody tr")).to_have_count(10)

    judge.get_by_label("Find a player").press_sequentially("ann\nbob\n")
    present = judge.locator("tr", has=judge.get_by_role("button", name="Undo check-in"))
    expect(present.locator("th a")).to_have_text(["Ann", "Bob Sample"])


def test_enter_adds_a_full_name_but_not_the_letters_that_found_a_regular(hall, organiser_page):
    hall(["Annabel Sample", "Robert Sampleton"], name="Spring")
    event, judge = hall(["Cat"], name="Autumn"), organiser_page
    judge.goto(f"/console/events/{event.slug}/players")
    box, offer = judge.get_by_label("Add a player"), judge.locator("#regulars button")
    held = judge.get_by_text("Nothing was done for “ann”")
    box.press_sequentially("ann")
    expect(offer).to_contain_text("Annabel")
    box.press("Enter")
    expect(held).to_be_visible()
    offer.click()
    expect(held).to_be_hidden()

    box.press_sequentially("Robert Sample")
    expect(offer).to_contain_text("Sampleton")
    box.press("Enter")
    box.press_sequentially("Rob")
    expect(judge.locator("#regulars[data-for=Rob]")).to_be_visible()
    judge.get_by_role("button", name="Add", exact=True).click()
    entered = ["Annabel Sample", "Cat", "Rob", "Robert Sample"]
    expect(judge.locator("#players tbody th a")).to_have_text(entered)


def test_enter_asks_which_regular_is_meant_by_a_name_that_two_have(hall, organiser_page):
    for name in ("Spring", "Summer"):
        hall("", name=name).register("Ann Sample", club="Leeds", contact=f"{name}@example.org")
    judge = organiser_page
    judge.goto(f"/console/events/{hall('', name='Autumn').slug}/players")
    judge.get_by_label("Add a player").fill("Ann Sample")
    expect(judge.locator("#regulars button")).to_have_count(2)
    judge.keyboard.press("Enter")
    expect(judge.get_by_text("Nothing was done for “Ann Sample”")).to_be_visible()
    judge.get_by_role("button", name="Add Ann Sample (Leeds, last at Summer)").click()
    expect(judge.locator("#players tbody th a")).to_have_text(["Ann Sample"])
    expect(judge.get_by_text("Nothing was done")).to_be_hidden()


def test_a_shared_name_typed_ahead_of_the_offers_is_set_aside_to_choose(hall, organiser_page):
    for name in ("Spring", "Summer"):
        hall("", name=name).register("Ann Sample", contact=f"{name}@example.org")
    judge = organiser_page
    judge.goto(f"/console/events/{hall('', name='Autumn').slug}/players")
    judge.route("**/regulars*", lambda route: route.abort())
    judge.get_by_label("Add a player").press_sequentially("Ann Sample\nBob Sample\n")
    entered = judge.locator("#players tbody th a")
    expect(entered).to_have_text(["Bob Sample"])
    expect(judge.locator("#outbox")).to_contain_text("2 regulars are called Ann Sample.")

    judge.unroute("**/regulars*")
    judge.locator("#outbox").get_by_role("button", name="Edit").click()
    expect(judge.locator("#regulars button")).to_have_count(2)
    judge.get_by_role("button", name="Add", exact=True).click()
    expect(entered).to_have_text(["Ann Sample", "Bob Sample"])


def test_word_of_a_name_that_was_not_added_stays_until_it_is(hall, organiser_page):
    hall(["Annabel Sample"], name="Spring")
    event, judge = hall(["Cat"], name="Autumn"), organiser_page
    judge.goto(f"/console/events/{event.slug}/players")
    box, held = judge.get_by_label("Add a player"), judge.get_by_text("Nothing was done for “ann”")
    box.press_sequentially("ann")
    expect(judge.locator("#regulars[data-for=ann]")).to_be_visible()
    box.press_sequentially("\nBob Sample\n")
    expect(judge.locator("#players tbody th a")).to_have_text(["Bob Sample", "Cat"])
    expect(held).to_be_visible()
    box.press_sequentially("Anna Sample\n")
    expect(held).to_be_hidden()


def test_e8_a_name_that_finds_nobody_or_several_does_not_run_into_the_next(hall, organiser_page):
    event, judge = hall([*names(8), "Ann", "Bob"], check_in=True), organiser_page
    judge.goto(f"/console/events/{event.slug}/players")
    judge.get_by_label("Find a player").press_sequentially("zed\nann\nsample\nbob\n")
    present = judge.locator("tr", has=judge.get_by_role("button", name="Undo check-in"))
    expect(present.locator("th a")).to_have_text(["Ann", "Bob"])
    expect(judge.get_by_text("Nothing was done for “sample”: 8 players match.")).to_be_visible()


def test_slips_follow_the_first_round_and_a_swap_made_elsewhere(hall, organiser_page):
    event, judge = hall(), organiser_page
    judge.goto(f"/console/events/{event.slug}/slips")
    one, other = event.pair()["games"]
    judge.locator("#slip").fill("1 7")
    event("POST", "/rounds/1/swap", {"players": [one["b"], other["b"]]})
    expect(judge.locator("#slip-1")).to_contain_text(f"v {event.name(other['b'])}")
    judge.keyboard.type(" 3\n")
    expect(judge.locator("#saved")).to_contain_text(f"7 – 3 {event.name(other['b'])}")


def test_e8_the_read_back_follows_a_swap_a_result_and_a_new_round(hall, organiser_page):
    judge = organiser_page
    event, reading = at_the_slips(hall, judge, 4), judge.locator("#slip-reading")
    one, other = event.round()["games"]
    judge.keyboard.type("1 7 3")
    event("POST", "/rounds/1/swap", {"players": [one["b"], other["b"]]})
    swapped = f"{event.name(one['a'])} 7 – 3 {event.name(other['b'])}"
    expect(reading).to_have_text(swapped)
    event.finish()
    expect(reading).to_have_text(f"{swapped} · already has a result")
    expect(judge.get_by_text("The round has changed")).to_be_hidden()

    event.pair()
    expect(reading).to_have_text("This round is no longer in play")
    judge.keyboard.press("Enter")
    expect(judge.get_by_role("alert")).to_contain_text("Not saved. Slip: 1 7 3")
    assert points_by_table(event) == {}
    judge.get_by_role("link", name="Go to the slips of round 2").click()
    expect(judge.get_by_label("Round 2: table")).to_be_focused()
    judge.keyboard.type("1 7 3\n")
    expect(judge.locator("#saved")).to_contain_text("Round 2, table 1:")


def test_a_full_tray_shows_its_latest_news_and_leaves_the_read_back_clear(hall, open_page):
    judge = open_page(phone=True, signed_in=True)
    at_the_slips(hall, judge, 4)
    judge.keyboard.type("5 1 1\n6 1 1\n7 1 1\n8 1 1\n9 1 1\n")
    expect(judge.get_by_text("has no table 9")).to_be_in_viewport()
    Network(judge, posts_are("lost"))
    judge.keyboard.type("1 7 3\n2 5")
    expect(judge.get_by_text("the server is not answering")).to_be_in_viewport()
    judge.locator("#slip-reading").click(trial=True, timeout=2000)
