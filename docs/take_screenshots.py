"""Takes the pictures of the README and the guides, from the sample event of `adjutant demo`.

Run `python docs/take_screenshots.py`. It needs the dev libraries and Chromium.
"""

import base64
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Locator, Page, sync_playwright

IMAGES = Path(__file__).parent / "images"
COLLAGE = """<body style="margin: 0"><div id="collage" style="display: inline-flex; gap: 28px;
padding: 28px; align-items: center; background: #dcd8c3">{}</div>"""
FRAME = """<img src="data:image/png;base64,{}" style="height: {}px; border: {}px solid #1f2418;
border-radius: {}px">"""


@contextmanager
def sample_event() -> Iterator[str]:
    """The address that signs its judge in."""
    command = [sys.executable, "-m", "app", "demo", "--players", "24", "--port", "0"]
    with subprocess.Popen(
        command, cwd=IMAGES.parents[1], stdout=subprocess.PIPE, text=True
    ) as demo:
        assert demo.stdout
        try:
            yield next(line.split()[-1] for line in demo.stdout if "Sign in" in line)
        finally:
            demo.terminate()


def follow(target: Locator) -> None:
    with target.page.expect_event("load"):
        target.first.click()
    target.page.locator("[data-keep-settling]").first.wait_for(state="detached")


def press(page: Page, name: str) -> None:
    follow(page.locator("a, button").filter(has_text=re.compile(rf"^\s*{name}\s*$")))


def scroll_to(target: Locator) -> None:
    """To just below the battle screen's bar."""
    target.first.evaluate("element => scrollBy(0, element.getBoundingClientRect().top - 130)")


def save(name: str, png: bytes) -> None:
    Image.open(BytesIO(png)).convert("RGB").quantize(255).save(IMAGES / name, optimize=True)


def save_collage(
    browser: Browser, name: str, screens: list[bytes], phones: list[bytes], height: int = 760
) -> None:
    frames = [FRAME.format(base64.b64encode(png).decode(), height, 2, 8) for png in screens]
    frames += [FRAME.format(base64.b64encode(png).decode(), 742, 11, 34) for png in phones]
    page = browser.new_page(viewport={"width": 1600, "height": 900})
    page.set_content(COLLAGE.format("".join(frames)))
    save(name, page.locator("#collage").screenshot())


def open_as_player(judge: Page, phone: Page, console: str, table: int) -> None:
    judge.goto(console)
    follow(judge.locator("a.tile").nth(table - 1))
    follow(judge.locator("h2 a"))
    judge.get_by_text("Replace the private link", exact=True).click()
    press(judge, "Yes, replace the private link")
    phone.goto(judge.locator(".share a").inner_text())


def take_phones(browser: Browser, judge: Page, console: str) -> bytes:
    """Returns the briefing."""
    phone = browser.new_page(viewport={"width": 390, "height": 844}, device_scale_factor=2)
    open_as_player(judge, phone, console, 8)
    sides = phone.screenshot()
    open_as_player(judge, phone, console, 1)
    scroll_to(phone.locator("#briefing-title"))
    briefing = phone.screenshot()
    phone.evaluate("scrollTo(0, 0)")
    battle = phone.screenshot()
    press(phone, "Fill in the score sheet")
    save_collage(browser, "player.png", [], [sides, briefing, battle, phone.screenshot()])
    return briefing


def take_console(judge: Page, console: str) -> bytes:
    """Returns the board in mid-round."""
    judge.goto(console)
    board = judge.screenshot()
    save("console-board.png", board)
    press(judge, "Open table 5")
    save("console-dispute.png", judge.screenshot())
    press(judge, "Accept this report")
    press(judge, "Answered")
    press(judge, "Slips")
    judge.locator("#slip").fill("4 7 3")
    save("console-slips.png", judge.screenshot())

    judge.goto(console)
    while (unfinished := judge.locator("a.tile:not(.good)")).count():
        follow(unfinished)
        if judge.get_by_text("Accept this report").count():
            press(judge, "Accept this report")
        else:
            judge.locator('[name="points.a"]').fill("7")
            judge.locator('[name="points.b"]').fill("3")
            press(judge, "Save result")
    press(judge, "Pair round 3")
    save("console-draft.png", judge.screenshot())

    press(judge, "Console")
    judge.get_by_label("Name", exact=True).fill("Sample Club Night")
    press(judge, "Create")
    save("console-registration.png", judge.screenshot())
    return board


def take_room(browser: Browser, server: str) -> None:
    slides = []
    for address in ("sample-open/display?show=clock", "sample-spring-cup/display?show=podium"):
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.goto(f"{server}/e/{address}")
        page.locator("html.idle").wait_for()
        slides.append(page.screenshot(animations="disabled"))
    save_collage(browser, "projector.png", slides, [], height=400)


def main() -> None:
    with sample_event() as sign_in, sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        judge = browser.new_page(viewport={"width": 1100, "height": 880})
        judge.goto(sign_in)
        console = judge.url
        take_room(browser, console.partition("/console")[0])
        briefing = take_phones(browser, judge, console)
        board = take_console(judge, console)
        save_collage(browser, "overview.png", [board], [briefing])


if __name__ == "__main__":
    main()
