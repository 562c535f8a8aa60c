import re
from io import BytesIO

import pytest
from pypdf import PdfReader, mult

from app.paths import TEMPLATES
from app.render.pdf import unprintable
from app.rules.addresses import is_loopback
from app.rules.army.fields import MAX_COMPANIES, MAX_STANDS
from app.services.core.access import identify
from app.services.entries.army_lists import approve_list
from app.services.games.games import view_game, view_round
from app.services.games.terrain import generate_tables
from app.services.reports.printing import table_briefings
from benchmarks.harness.actors import COMMAND_LINE

NAMES = ["Zoë Łukaś-Őrsi", "Γιώργος Ψαρράς", "Ярослав Їжак", "გიორგი ბერიძე", "Արամ Խաչատրյան"]
VALUE = re.compile(r"\b([AB][123]) = ([123])")


def fetch(event, path, method="GET", *, by=..., expect=200):
    token = event.api.token if by is ... else by
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    response = event.api.client.request(
        method, f"/api/v1/events/{event.slug}{path}", headers=headers
    )
    assert response.status_code == expect, response.text
    return response


def pages(response):
    assert response.headers["content-type"] == "application/pdf"
    found = PdfReader(BytesIO(response.content)).pages
    return [" ".join(page.extract_text().split()) for page in found]


def text(*args, **options):
    return " ".join(pages(fetch(*args, **options)))


def in_order(words, printed):
    places = [printed.index(word) for word in words]
    return places == sorted(places)


def test_pairings_by_table_and_by_name_with_the_bye(hall):
    event = hall(["Edda", "Östen", "Cyd", "Bram", "Piet"])
    round_ = event.pair()
    by_table, by_name = pages(fetch(event, "/rounds/1/pairings.pdf", by=None))
    for game in round_["games"]:
        a, b = event.name(game["a"]), event.name(game["b"])
        assert f"{game['table']} {a} {b}" in by_table
        assert f"{b} {game['table']} {a}" in by_name
    assert f"Bye {event.name(round_['bye'])}" in by_table
    assert re.findall(r"(\w+) (?:\d|Bye)", by_name)[1:6] == ["Bram", "Cyd", "Edda", "Östen", "Piet"]


def test_standings_are_in_the_order_of_the_api_and_the_page(hall, visitor):
    event = hall([f"Player {letter}{letter}" for letter in "QWERTYUIO"])
    event.play()
    event.play(**{"Player QQ": 0})
    order = list(event.standings())
    printed = text(event, "/standings.pdf", by=None)
    assert in_order(order, printed)
    assert in_order(order, visitor.get(f"/e/{event.slug}/standings").text)
    assert "\ufffd" not in printed


def test_names_print_in_every_european_script_and_are_never_markup(hall):
    names = [*NAMES, '#panic("x") *b* $x$ <a> @b \\']
    event = hall(names, lists=True)
    event.pair()
    for path in ("/rounds/1/pairings.pdf", "/rounds/1/briefings.pdf", "/rounds/1/slips.pdf"):
        printed = text(event, path)
        assert [name for name in names if name not in printed] == []
        assert "\ufffd" not in printed


def test_characters_without_a_font_are_named_on_the_tab_and_the_paper(hall, signed_in):
    event = hall(["李 Ming", "Bram"])
    assert "李 Ming: 李" in signed_in.get(f"/console/events/{event.slug}/print").text
    assert "has no font for" in text(event, "/standings.pdf")


def test_the_layouts_use_only_characters_that_the_fonts_have():
    sources = [path.read_text("utf-8") for path in (TEMPLATES / "print").glob("*.typ")]
    assert sources and unprintable("".join(sources)) == []


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_paper_sizes(hall, paper, size):
    content = fetch(hall("AB"), f"/entry-form.pdf?paper={paper}").content
    (page,) = PdfReader(BytesIO(content)).pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size


def test_hidden_lists_print_only_for_judges_and_their_owners(hall):
    event = hall(["Edda", "Bram"], lists=True)
    everything = text(event, "/rosters.pdf")
    assert "Edda" in everything and "Bram" in everything and "Breaks at" in everything
    own = text(event, "/rosters.pdf", by=event.tokens["Edda"])
    assert "Edda" in own and "Bram" not in own
    fetch(event, f"/rosters.pdf?player={event.ids['Bram']}", by=event.tokens["Edda"], expect=404)
    fetch(event, "/rosters.pdf", by=None, expect=401)


def test_a_card_holds_a_working_link_and_the_old_one_lives(hall, db):
    event = hall(["Edda", "Bram"])
    printed = text(event, f"/cards.pdf?player={event.ids['Edda']}", "POST")
    (token,) = re.findall(r"http://testserver/p/(\S+)", printed)
    assert identify(db, token).player_id == event.ids["Edda"]
    assert identify(db, event.tokens["Edda"])
    fetch(event, "/cards.pdf", "POST", by=event.tokens["Edda"], expect=403)


def test_addresses_that_phones_cannot_reach():
    local = ["http://localhost:8000", "http://127.0.0.1", "http://[::1]:80", "http://0.0.0.0:1"]
    assert all(map(is_loopback, local))
    assert not any(map(is_loopback, ["http://192.168.1.4:8000", "https://localhost.example.org"]))


@pytest.mark.parametrize("kept", [False, True])
@pytest.mark.parametrize(("choice", "axis"), [(0, "a"), (1, "b")])
def test_the_map_printed_before_sides_are_set_is_the_table_they_get(hall, db, kept, choice, axis):
    event = hall("AB", lists=True)
    if kept:
        generate_tables(db, COMMAND_LINE, event.slug, 1)
    (game,) = event.pair()["games"]
    (table,) = table_briefings(db, COMMAND_LINE, view_round(db, COMMAND_LINE, event.slug, 1))
    assert view_game(db, COMMAND_LINE, game["id"]).scenario is None
    event.sides(game, axis)
    printed = table.matchups[choice].layout
    assert len(printed.markers) == 6
    assert printed == view_game(db, COMMAND_LINE, game["id"]).layout


@pytest.mark.parametrize("setup", ["generated", "players", "tabletop"])
def test_a_briefing_is_one_page_before_and_after_sides(hall, setup):
    event = hall(["Edda", "Bram"], lists=True, setup=setup)
    (game,) = event.pair()["games"]
    (before,) = pages(fetch(event, "/rounds/1/briefings.pdf?paper=letter"))
    assert "Edda plays Axis" in before and "Bram plays Axis" in before
    assert before.count("Battalion Aggression 3") == 2 and "numbered counters" in before
    assert ("First road" in before) == (setup != "generated")
    event.sides(game)
    (after,) = pages(fetch(event, "/rounds/1/briefings.pdf?paper=letter"))
    assert f"Attacker {event.name(game['a'])}: Axis" in after and "plays Axis" not in after
    assert ("folded strip" in after) == (setup != "tabletop")


def test_players_without_lists_get_the_steps_for_any_roles(hall):
    event = hall("AB")
    event.pair()
    printed = text(event, "/rounds/1/briefings.pdf")
    assert "Attacker's changes" in printed and "Terrain in turn" in printed


def test_values_are_only_on_the_strips_and_printing_them_is_logged(hall, db, visitor):
    event = hall(["Edda", "Bram", "Cyd", "Piet"], lists=True)
    game, other = event.pair()["games"]
    fetch(event, "/rounds/1/values.pdf", "POST", expect=409)
    event.sides(game)
    token = event.token(game, "a")
    own = visitor.get(f"/p/{token}/games/{game['id']}/briefing.pdf")
    for printed in (pages(own)[0], text(event, "/rounds/1/briefings.pdf")):
        assert "A1" in printed and "VP" not in printed and not VALUE.search(printed)
    stranger = event.token(other, "a")
    assert visitor.get(f"/p/{stranger}/games/{game['id']}/briefing.pdf").status_code == 403
    fetch(event, "/rounds/1/values.pdf", "POST", by=token, expect=403)

    strips = text(event, "/rounds/1/values.pdf", "POST")
    assert [entry["action"] for entry in event.log()].count("markers.reveal") == 1
    markers = view_game(db, COMMAND_LINE, game["id"], reveal=True).layout.markers
    assert dict(VALUE.findall(strips)) == {m.id.upper(): str(m.value) for m in markers}
    assert in_order([event.name(game["a"]), "A3 =", event.name(game["b"]), "B1 ="], strips)


def test_a_slip_has_its_round_table_and_names_in_seat_order(hall):
    event = hall(["Edda", "Bram", "Cyd", "Piet"], lists=True)
    game = event.pair()["games"][1]
    printed = text(event, "/rounds/1/slips.pdf?first=2&last=2")
    assert in_order(["TABLE 2", "Round 1", event.name(game["a"]), event.name(game["b"])], printed)
    assert printed.count("Signature") == 2
    fetch(event, "/rounds/1/slips.pdf?first=3", expect=404)


def test_another_game_has_nothing_of_battalions_or_markers(hall, signed_in):
    event = hall("AB", game="efs")
    event.pair()
    tab = signed_in.get(f"/console/events/{event.slug}/print").text.partition("<main")[2]
    papers = [text(event, p) for p in ("/rounds/1/slips.pdf", "/entry-form.pdf", "/poster.pdf")]
    for shown in (tab, *papers):
        assert not re.search("battalion|marker|axis|briefing|roster", shown, re.IGNORECASE)
    fetch(event, "/rounds/1/briefings.pdf", expect=409)


def test_every_link_and_form_of_the_tab_gives_a_pdf_on_the_remembered_paper(hall, signed_in):
    event = hall("AB", lists=True)
    event.register("C")
    event.sides(event.pair()["games"][0])
    tab = f"/console/events/{event.slug}/print"
    signed_in.get(tab + "?paper=letter")
    links = re.findall(r'href="([^"]*\.pdf[^"]*)"', signed_in.get(tab).text)
    assert len(links) == 8
    answers = [signed_in.get(link) for link in links]
    answers += [signed_in.submit(tab, f"{tab}/{name}.pdf") for name in ("cards", "values")]
    for answer in answers:
        assert PdfReader(BytesIO(answer.content)).pages[0].mediabox.width == 612


def test_an_event_that_nobody_has_entered(hall, signed_in):
    event = hall("")
    assert "Standings" in text(event, "/standings.pdf")
    assert f"/e/{event.slug}/register" in text(event, "/poster.pdf")
    fetch(event, "/cards.pdf", "POST", expect=404)
    fetch(event, "/rounds/1/pairings.pdf", expect=404)
    assert "Before round 1" in signed_in.get(f"/console/events/{event.slug}/print").text


def test_the_largest_typed_in_battalion_loses_no_company(hall):
    companies = [
        {
            "name": f"Unit {n}x",
            "stands": MAX_STANDS,
            "quality": "regular",
            "morale": 8,
            "hq": n == 0,
        }
        for n in range(MAX_COMPANIES)
    ]
    custom = {"name": "Big", "nation": "Italy", "side": "axis", "aggression": 1}
    event = hall("A", lists=True)
    event.register("B", axis={"custom": custom | {"companies": companies}})
    reader = PdfReader(BytesIO(fetch(event, "/rosters.pdf").content))
    heights = []

    def note_height(words, page_matrix, text_matrix, *_):
        if words.startswith("Unit"):
            heights.append(mult(text_matrix, page_matrix)[5])

    for page in reader.pages:
        page.extract_text(visitor_text=note_height)
    assert len(heights) == MAX_COMPANIES and min(heights) > 40


def options(tab, select_id):
    select = tab.partition(f'id="{select_id}"')[2].partition("</select>")[0]
    return re.findall(r'<option value="(\d+)"', select)


def test_e9_rosters_are_offered_only_where_there_is_a_list(hall, signed_in):
    event = hall(["Edda"], lists=True, require_lists=False)
    event.register("Bram", axis=None, allied=None)
    tab = f"/console/events/{event.slug}/print"
    assert options(signed_in.get(tab).text, "roster-player") == [str(event.ids["Edda"])]
    event.player("Edda", "drop")
    assert f'href="{tab}/rosters.pdf"' not in signed_in.get(tab).text
    assert "Edda" in pages(signed_in.get(f"{tab}/rosters.pdf?player={event.ids['Edda']}"))[0]


def test_e9_any_range_of_tables_on_offer_prints_even_reversed(hall, signed_in):
    event = hall("ABCDE", require_lists=False)
    event.register("F", fixed_table=9)
    event.pair()
    tab = f"/console/events/{event.slug}/print"
    printed = " ".join(pages(signed_in.get(f"{tab}/slips.pdf?round=1&first=9&last=2")))
    assert re.findall(r"TABLE (\d)", printed) == ["2", "9"]
    assert options(signed_in.get(tab).text, "some-first") == ["1", "2", "9"]
    assert "played on: 1, 2, 9." in signed_in.get(f"{tab}/slips.pdf?round=1&first=3&last=8").text


def test_e9_the_tab_prints_the_pairings_of_a_draft(hall, signed_in):
    event = hall(["Edda", "Bram"])
    for number in (1, 2):
        event.pair(draft=True)
        tab = signed_in.get(f"/console/events/{event.slug}/print").text
        (link,) = re.findall(r'href="([^"]*)"[^>]*>Print the draft', tab)
        by_table, _ = pages(signed_in.get(link))
        assert f"Round {number} (draft)" in by_table and "Edda" in by_table
        event("POST", f"/rounds/{number}/publish")
        event.finish()


def wordy_hall(hall, db, setup, letters):
    """Two players whose briefing has to name twelve companies a side, each of so many letters."""
    event = hall("", lists=True, setup=setup)
    companies = [
        {
            "name": f"{n} {'Heavy Weapons Company ' * 5}"[:letters].strip(),
            "stands": 3,
            "quality": ("regular", "veteran", "elite")[n % 3],
            "morale": 8,
            "hq": n == 0,
        }
        for n in range(MAX_COMPANIES)
    ]
    for name in ("Edda", "Bram"):
        custom = {"name": "Battle group", "nation": "Italy", "companies": companies}
        lists = {
            side: {"custom": custom | {"side": side, "aggression": aggression}}
            for side, aggression in (("axis", 3), ("allied", 1))
        }
        event.register(name, **lists)
        for side in lists:
            approve_list(db, COMMAND_LINE, event.slug, event.ids[name], side)
    event.pair()
    return event


@pytest.mark.parametrize("setup", ["generated", "players"])
def test_e9_a_briefing_that_is_a_little_too_long_keeps_to_its_page(hall, db, setup):
    (page,) = pages(fetch(wordy_hall(hall, db, setup, 40), "/rounds/1/briefings.pdf?paper=letter"))
    assert "TABLE 1" in page and "Cautious Advance" in page


def test_e9_a_briefing_too_long_for_any_page_repeats_its_heading(hall, db):
    first, second = pages(
        fetch(wordy_hall(hall, db, "players", 80), "/rounds/1/briefings.pdf?paper=letter")
    )
    for page in (first, second):
        assert "TABLE 1" in page and "Edda" in page


def test_e9_a_hyphenated_name_breaks_only_at_its_hyphens(hall):
    parts = ["Featherstonehaugh", "Cholmondeley", "Marjoribanks", "Wriothesley"]
    event = hall(["-".join(parts), "Bram"], lists=True)
    event.pair()
    for path in ("/rounds/1/pairings.pdf", "/standings.pdf", "/rounds/1/slips.pdf"):
        printed = text(event, path)
        (count,) = {printed.count(part) for part in parts}
        assert count, path
