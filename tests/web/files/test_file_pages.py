from pathlib import Path

import pytest

CASES = Path(__file__).parents[2] / "cases" / "players"


def names(event):
    return [player["name"] for player in event("GET", "/players")["players"]]


def test_a_refused_paste_is_kept_with_its_faults(hall, signed_in):
    event = hall([])
    page = f"/console/events/{event.slug}/import"
    answer = signed_in.submit(page, pasted="Ann\nBob\nann\nBOB", _form="paste")
    assert answer.status_code == 422
    assert "Bob is in rows 2 and 4" in answer.text
    assert "Ann\nBob\nann\nBOB</textarea>" in answer.text


def test_files_need_a_judge(hall, visitor):
    console = f"/console/events/{hall().slug}"
    for page in ("/files", "/files/players.csv", "/files/event.json", "/import"):
        assert visitor.get(console + page).url.path == "/login"


@pytest.mark.browser
def test_a_judge_imports_players_and_moves_the_event(hall, open_page, accessible, tmp_path):
    event = hall(["Ann Lee"])
    page = open_page(f"/console/events/{event.slug}/import", signed_in=True, phone=True)
    page.get_by_label("Spreadsheet, CSV or TSV file").set_input_files(CASES / "form-export.csv")
    page.get_by_role("button", name="Preview the file").click()
    page.get_by_text("Already entered, so skipped: Ann Lee.").wait_for()
    assert names(event) == ["Ann Lee"]
    accessible(page)
    page.get_by_role("button", name="Add 3 players").click()
    page.get_by_text("Added 3 players.").wait_for()
    assert names(event) == ["Ann Lee", "Jörg Müller", "Smith, Jr", "Zoë O'Neil"]

    page.goto(f"/console/events/{event.slug}/files")
    accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the event").click()
    download.value.save_as(tmp_path / "open.json")
    page.get_by_role("link", name="Import an event").click()
    page.get_by_label("Event file").set_input_files(tmp_path / "open.json")
    accessible(page)
    page.get_by_role("button", name="Import").click()
    page.get_by_role("button", name="Import it as a separate copy").click()
    page.wait_for_url("**/console/events/open-2")
    page.get_by_text("or by new cards").wait_for()
