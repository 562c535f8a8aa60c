"""Three turns of each tracker, on a phone, with the opponent watching on a laptop."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

NUMBERS = {"Command Dice": 4, "Morale Points": 7, "Morale Dice": 3}


def press(scope, name, says):
    """Press a button and wait for the bar at the foot of the page to report the outcome."""
    scope.get_by_role("button", name=name).first.click()
    expect(getattr(scope, "page", scope).locator("#dock")).to_contain_text(says)


def fill(scope, fields):
    for label, value in fields.items():
        scope.get_by_label(label, exact=True).fill(str(value))


def roll(page, group, dice=""):
    page.get_by_label(f"{group}: ").fill(dice)
    press(page, f"Roll : {group}", f"{group} rolls")


def test_three_turns_of_combat_hq(open_page, accessible):
    phone = new_battle(open_page)
    laptop = open_page(phone.url, dark=True)
    fill(laptop.locator("#side-b"), {"Group's name": "Rifles"})
    fill(phone.locator("#side-a"), {"Group's name": "Panzers"} | NUMBERS)
    press(phone.locator("#side-a"), "Add group", "Panzers joins")
    expect(phone.locator("#side-a").get_by_label("Group's name")).to_have_value("")
    # The laptop follows, and keeps what was being typed on it.
    expect(laptop.locator("#dock")).to_contain_text("Panzers joins")
    expect(laptop.locator("#side-b").get_by_label("Group's name")).to_have_value("Rifles")
    fill(laptop.locator("#side-b"), {"Group's name": "Panzers"} | NUMBERS)
    press(laptop.locator("#side-b"), "Add group", "already a group called Panzers")
    laptop.locator("[aria-invalid=true]:focus").fill("Rifles")
    press(laptop.locator("#side-b"), "Add group", "Rifles joins")
    expect(laptop.locator("#side-b").get_by_label("Group's name")).to_have_value("")
    expect(phone.locator("#next")).to_contain_text("Balanced sides have two")
    accessible(phone)
    press(phone, "Begin the battle", "The battle begins")

    panzers = phone.get_by_role("article", name="Panzers")
    phone.get_by_label("Panzers: ").fill("3 3 6")
    press(phone, "Roll : Panzers", "H3 Panzers rolls 4 dice, not 3")
    expect(phone.get_by_label("Panzers: ")).to_have_value("3 3 6")
    roll(phone, "Panzers", "3 3 6 4")
    roll(phone, "Rifles", "1,2,2,5")
    expect(phone.locator("#side-a .co")).to_contain_text("1 Staff Order now")
    panzers.get_by_role("checkbox", name="3").first.check()
    press(panzers, "Store", "H7 Only a set")
    panzers.get_by_role("checkbox", name="3").last.check()
    accessible(phone)
    press(panzers, "Store", "stores 3 3 as 1 Staff Order")
    press(phone, "End turn 1", "Turn 1 ends")

    roll(phone, "Rifles", "2245")
    roll(phone, "Panzers", "2345")
    panzers.get_by_text("A unit is dispersed").click()
    panzers.get_by_label("Morale Points lost").select_option("3")
    press(panzers, "Disperse", "Army Morale Check is due")
    expect(laptop.locator("#morale-check")).to_contain_text("34.4% to pass")
    accessible(laptop)
    laptop.get_by_label("50.0% to pass").check()
    fill(laptop, {"Your dice": "4412", "The enemy's dice": "561"})
    press(laptop, "Take the check", "loses a Command Die for good, leaving 3")
    expect(phone.locator("#side-a .co")).to_contain_text("1 Staff Order now")
    press(phone, "End turn 2", "Turn 2 ends")

    roll(phone, "Panzers")
    expect(panzers.locator(".die")).to_have_count(3)
    phone.get_by_role("button", name="Undo").dblclick(delay=150)
    expect(phone.locator("#dock")).to_contain_text("Undone: Panzers rolls")
    roll(phone, "Panzers", "123")
    roll(phone, "Rifles", "1123")
    expect(phone.locator("#next")).to_contain_text("the turn is skipped")
    press(phone, "End turn 3", "Turn 3 ends")
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Turn 4")


def choose(page, number, typed=False):
    if typed:
        page.get_by_label("Hex number").fill(number)
        page.keyboard.press("Enter")
    else:
        page.locator(f"#hex-{number}").click()
    expect(page.locator("#summary")).to_contain_text(f"Hex {number}")


def test_three_turns_of_efs(open_page, accessible):
    phone = open_page("/aids/efs", phone=True)
    phone.get_by_role("button", name="Start a plan").click()
    phone.wait_for_url("**/aids/efs/t*")
    press(phone, "Lower the odd columns", "The odd columns sit lower")
    choose(phone, "2012", typed=True)
    fill(phone, {"HQ's name": "North", "Command value": 2, "Recovery value": 4})
    press(phone, "Place HQ", "North is placed in 2012, operational")
    choose(phone, "2615")
    fill(phone, {"HQ's name": "South", "Command value": 1, "Recovery value": 2})
    phone.get_by_label("Starts non-operational").check()
    press(phone, "Place HQ", "South is placed in 2615, non-operational")
    phone.get_by_text("A unit", exact=True).click()
    for name, number in (("Rifles", "1912"), ("Cut off", "2313")):
        choose(phone, number)
        fill(phone, {"Unit's name": name})
        press(phone, "Place unit", f"{name} is placed in {number}")
    expect(phone.locator("#hex-1912")).to_have_class("command")
    expect(phone.locator("#hex-2313")).to_have_class("shadow")
    laptop = open_page(phone.url, dark=True)

    press(phone, "Begin turn 1", "Turn 1: Reaction")
    press(phone, "Close air support", "E4 2313 is in range of South")
    choose(phone, "1912")
    phone.get_by_text("Interdiction or a strongpoint").click()
    press(phone, "Interdict, level 1", "interdicted at level 1")
    press(phone, "No Retreat", "North orders No Retreat for 1912")
    expect(laptop.locator("#roster")).to_contain_text("1 (2, interdicted)")
    accessible(phone)
    press(phone, "On to Motorized Phase", "Turn 1: Motorized")
    press(phone, "Activate", "North activates Rifles for one point")
    phone.get_by_label("Move to hex").click()
    phone.locator("#hex-1810").click()
    press(phone.locator("#piece-3"), "Move", "Rifles moves from 1912 to 1810")
    press(phone, "Skip to Interphase", "Turn 1: Interphase")
    phone.get_by_label("Your d10").select_option("3")
    press(phone, "Roll", "stays non-operational")

    press(phone, "Begin turn 2", "Interdiction is lifted")
    press(phone, "Skip to Interphase", "Turn 2: Interphase")
    expect(laptop.locator("#interphase")).to_contain_text("2 or less: 20%")
    accessible(laptop)
    press(phone, "Disband", "2 VP to the Axis")
    phone.get_by_label("Your d10").select_option("2")
    press(phone, "Roll", "and recovers")

    press(phone, "Begin turn 3", "Turn 3: Reaction")
    choose(phone, "2313")
    expect(phone.locator("#summary")).to_contain_text("In command")
    press(phone, "Return South", "South returns in 2313, operational")
    press(phone, "Skip to Interphase", "Turn 3: Interphase")
    press(phone, "Begin turn 4", "Turn 4")
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Turn 4")
    expect(laptop.locator("#vp")).to_contain_text("Axis VP from HQs: 2")


def test_an_action_made_while_another_is_on_its_way_is_not_lost(open_page):
    phone = new_battle(open_page)
    for side, name in (("a", "Panzers"), ("b", "Rifles")):
        fill(phone.locator(f"#side-{side}"), {"Group's name": name} | NUMBERS)
    # In one go, so that no answer can come between the three.
    phone.get_by_role("button", name="Add group").evaluate_all(
        "([a, b]) => [a, a, b].forEach((button) => button.click())"
    )
    expect(phone.locator("#dock")).to_contain_text("Rifles joins")
    expect(phone.locator("#log summary")).to_have_text("Log (2)")


def new_battle(open_page):
    phone = open_page("/aids/combat-hq", phone=True)
    phone.get_by_role("button", name="Start a battle").click()
    phone.wait_for_url("**/aids/combat-hq/t*")
    return phone


def add_group(page, side, name):
    fill(page.locator(f"#side-{side}"), {"Group's name": name} | NUMBERS)
    page.locator(f"#side-{side}").get_by_role("button", name="Add group").click()


def in_orders(open_page):
    phone = new_battle(open_page)
    add_group(phone, "a", "Panzers")
    add_group(phone, "b", "Rifles")
    press(phone, "Begin the battle", "The battle begins")
    roll(phone, "Panzers", "2345")
    roll(phone, "Rifles", "2345")
    return phone


def disperse(page, group):
    card = page.get_by_role("article", name=group)
    card.get_by_text("A unit is dispersed").click()
    card.get_by_label("Morale Points lost").select_option("2")
    card.get_by_role("button", name="Disperse").click()


def test_c3_an_action_whose_answer_is_lost_is_applied_once(open_page):
    phone = in_orders(open_page)
    losing = [True]

    def lose_answer(route):
        if route.request.method != "POST" or not losing:
            return route.fallback()
        route.fetch()
        return route.abort()

    phone.route(phone.url, lose_answer)
    disperse(phone, "Panzers")
    expect(phone.locator("#outbox")).to_contain_text("Not saved yet", use_inner_text=True)
    expect(phone.locator("#dock")).to_contain_text("leaving 5")
    phone.get_by_role("button", name="Disperse").first.click()
    losing.clear()
    expect(phone.locator("#outbox [data-waiting]")).to_be_hidden()
    expect(phone.get_by_label("Morale Points lost").first).to_have_value("")
    phone.reload()
    expect(phone.locator("#log summary")).to_have_text("Log (6)")


def test_c3_actions_made_offline_wait_in_order_and_only_a_related_one_is_refused(open_page):
    phone = in_orders(open_page)
    laptop = open_page(phone.url)
    phone.context.set_offline(True)
    disperse(laptop, "Rifles")
    expect(laptop.locator("#dock")).to_contain_text("leaving 5")

    disperse(phone, "Rifles")
    disperse(phone, "Panzers")
    phone.get_by_label("Morale Points lost").first.select_option("1")
    phone.get_by_role("button", name="Disperse").first.click()
    phone.get_by_role("button", name="End turn 1").click()
    expect(phone.locator("#outbox [data-waiting]")).to_contain_text("1 more")
    phone.context.set_offline(False)

    expect(phone.get_by_role("heading", level=1)).to_have_text("Turn 2")
    expect(phone.locator("#outbox [data-set-aside]")).to_contain_text("Meanwhile: A unit of Rifles")
    expect(phone.locator("#outbox [data-waiting]")).to_be_hidden()
    expect(laptop.locator("#log li")).to_contain_text(
        ["Turn 1 ends", "leaving 4", "Panzers is dispersed", "Rifles is dispersed", "Rifles rolls"]
    )
    expect(laptop.locator("#log summary")).to_have_text("Log (9)")


def test_c12_typing_outlives_the_button_that_moves_the_game_on(open_page):
    phone = new_battle(open_page)
    laptop = open_page(phone.url)
    add_group(phone, "a", "Panzers")
    add_group(phone, "b", "Rifles")
    expect(phone.locator("#log summary")).to_have_text("Log (2)")
    for page in (phone, laptop):
        page.locator("#co-a summary").click()
    fill(phone.locator("#co-a"), {"Staff Orders": 3})
    fill(laptop.locator("#co-a"), {"Side's name": "Germans"})
    press(laptop.locator("#co-a"), "Save side", "Germans: 0 initial")
    expect(phone.locator("#co-a").get_by_label("Side's name")).to_have_value("Germans")
    phone.locator("#co-b summary").click()
    fill(phone.locator("#co-b"), {"Side's name": "Soviets", "Staff Orders": 2})
    fill(laptop.locator("#side-b"), {"Group's name": "Half typed"})

    press(phone, "Begin the battle", "The battle begins")
    expect(phone.locator("#side-a .co")).to_contain_text("Germans 3 Staff Orders now")
    expect(phone.locator("#side-b .co")).to_contain_text("Soviets 2 Staff Orders now")
    expect(phone.locator("#left-typing")).to_be_hidden()
    expect(laptop.locator("#left-typing")).to_contain_text("Group's name “Half typed”")
    press(laptop, "Undo", "Undone: The battle begins")
    expect(laptop.locator("#side-b").get_by_label("Group's name")).to_have_value("Half typed")


@pytest.mark.parametrize("away", ["offline", "on another page"])
def test_c12_undo_brings_typing_back_to_a_page_that_missed_several_actions(open_page, away):
    phone = new_battle(open_page)
    laptop = open_page(phone.url)
    fill(laptop.locator("#side-b"), {"Group's name": "Half typed"})
    if away == "offline":
        laptop.context.set_offline(True)
        expect(laptop.locator("#out-of-touch")).to_be_visible()
    else:
        laptop.goto("/rules")
    add_group(phone, "a", "Panzers")
    add_group(phone, "b", "Rifles")
    press(phone, "Begin the battle", "The battle begins")
    if away == "offline":
        laptop.context.set_offline(False)
    else:
        laptop.goto(phone.url)

    expect(laptop.locator("#left-typing")).to_contain_text("Group's name “Half typed”")
    press(laptop, "Undo", "Undone: The battle begins")
    expect(laptop.locator("#side-b").get_by_label("Group's name")).to_have_value("Half typed")


def test_c12_typing_for_one_hex_outlives_a_look_at_another(phone):
    phone.goto("/aids/efs")
    phone.get_by_role("button", name="Start a plan").click()
    choose(phone, "2012", typed=True)
    fill(phone, {"HQ's name": "North"})
    choose(phone, "2013")
    expect(phone.get_by_label("HQ's name")).to_have_value("")
    choose(phone, "2012")
    expect(phone.get_by_label("HQ's name")).to_have_value("North")


def test_c12_typing_outlives_a_reload_but_never_comes_back_in_a_later_turn(open_page):
    phone = in_orders(open_page)
    laptop = open_page(phone.url)
    press(phone, "End turn 1", "Turn 1 ends")
    dice = phone.get_by_label("Panzers: ")
    dice.fill("6654")
    phone.reload()
    expect(dice).to_have_value("6654")

    roll(laptop, "Panzers", "2345")
    expect(phone.locator("#left-typing")).to_contain_text("“6654”")
    roll(laptop, "Rifles", "2345")
    press(laptop, "End turn 2", "Turn 2 ends")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Turn 3")
    expect(dice).to_have_value("")

    dice.fill("1123")
    phone.goto("/rules")
    roll(laptop, "Panzers", "2345")
    phone.goto(laptop.url)
    expect(phone.locator("#left-typing")).to_contain_text("“1123”")
