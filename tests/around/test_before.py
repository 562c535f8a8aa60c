import io
import re
from datetime import timedelta
from html import unescape

import pytest
from icalendar import Calendar
from PIL import Image
from pypdf import PdfReader

from app.rules.event.details import fees_of
from app.store.tables import utc_now
from app.web.kit.filters import answer_field

NASTY = '<script>x</script> "#panic()" $a$ ;,\\ &amp;'
DETAILS = {
    "name": f"Open {NASTY}",
    "venue": f"Drill Hall {NASTY}",
    "fee": "£15",
    "payment_url": "https://pay.example/open?a=1&b=2",
    "description": f"# Bring\n\n- **Dice**\n- [A map](https://map.example)\n\n{NASTY}\n\n"
    "See https://bare.example [bad](javascript:alert(1)) ![spy](https://spy.example/a.png)",
    "time_zone": "Europe/London",
    "starts_at": "2027-06-05T09:30",
    "games_per_day": 2,
}


def picture(size=(900, 300), kind="PNG", mode="RGB", colour="black"):
    Image.new(mode, size, colour).save(content := io.BytesIO(), kind)
    return content.getvalue()


def pdf_of(event, name):
    answer = event.api.client.get(f"/api/v1/events/{event.slug}/{name}.pdf")
    pages = PdfReader(io.BytesIO(answer.content)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split()), pages


def test_the_page_and_its_preview_hold_the_details_as_text(hall, visitor):
    page = visitor.get(f"/e/{hall(**DETAILS).slug}").text
    assert "Sat 5 June 2027 to Sun 6 June 2027, from 09:30" in page
    assert "<h2>Bring</h2>" in page and "<strong>Dice</strong>" in page
    assert 'href="https://bare.example"' in page
    assert 'href="https://pay.example/open?a=1&amp;b=2"' in page
    assert not re.search(r'<script>x|href="javascript|<img src="https', page)
    assert re.search(r'og:description" content="Command Decision · Sat 5[^"]*Drill Hall &lt;', page)


def test_the_calendar_has_each_day_and_keeps_its_ids_in_a_copy(api, hall):
    event = hall(**DETAILS)
    twin = api("POST", "/events/import", event("GET", "/export"))["slug"]
    files = (api.client.get(f"/api/v1/events/{slug}/calendar.ics") for slug in (event.slug, twin))
    own, copied = (Calendar.from_ical(file.content).walk("VEVENT") for file in files)
    assert [f"{day.start:%d %H:%M%z}" for day in own] == ["05 08:30+0000", "06 08:30+0000"]
    assert (own[0]["location"], own[1]["summary"]) == (
        DETAILS["venue"],
        f"{DETAILS['name']}, day 2",
    )
    assert [day["uid"] for day in own] == [day["uid"] for day in copied]
    assert "no date" in hall()("GET", "/calendar.ics", expect=404)["detail"]


def test_registration_opens_and_closes_by_its_dates(hall, signed_in):
    soon, past = ((utc_now() + timedelta(hours=hours)).isoformat() for hours in (1, -1))
    event = hall("", registration_opens_at=soon)
    assert "opens on" in event("POST", "/players", {"name": "A"}, by=None, expect=409)["detail"]
    assert "Opening soon" in signed_in.get("/").text
    assert (
        "open before" in event("PATCH", "", {"registration_closes_at": past}, expect=422)["detail"]
    )
    event("PATCH", "", {"registration_opens_at": None, "registration_closes_at": past})
    assert "has closed" in event("POST", "/players", {"name": "A"}, by=None, expect=409)["detail"]
    signed_in.submit("/console/events/open", "/console/events/open/registration")
    event("POST", "/players", {"name": "A"}, by=None, expect=201)


def test_a_payment_link_is_a_web_address(hall):
    refusal = hall()("PATCH", "", {"payment_url": "javascript:alert(1)"}, expect=422)
    assert "https://" in refusal["detail"]


def test_a_change_of_line_breaks_alone_is_saved(hall, signed_in):
    event = hall(description="One two", questions=["Lunch?"])
    page = "/console/events/open/settings"
    signed_in.submit(
        page, name="Open", description="One\r\n\r\ntwo", questions="Lunch?\r\n\r\nTea? "
    )
    saved = event("GET", "")
    assert (saved["description"], saved["questions"]) == ("One\n\ntwo", ["Lunch?", "Tea?"])


def test_the_pack_and_the_poster_as_pdfs(hall):
    event = hall(**DETAILS | {"ranking": "wins", "marker_scoring": "any"})
    event("PUT", "/logo", content=picture())
    event("POST", "/rulings", {"title": "Cocked dice", "text": NASTY})
    text, pages = pdf_of(event, "player-pack")
    for words in (
        DETAILS["venue"],
        "09:50 – 12:50 Round 1",
        "A map (https://map.example)",
        f"Cocked dice {NASTY}",
        "Markers that score: any that he occupies",
        "P10 Ranking by wins",
    ):
        assert words in text
    assert (
        "P11 Round robin" not in text
        and "\N{REPLACEMENT CHARACTER}" not in text
        and pages[0].images
    )
    text, [poster] = pdf_of(event, "poster")
    assert "Sat 5 June 2027" in text and "Drill Hall" in text and poster.images


def test_a_logo_is_made_small_travels_and_is_refused_with_the_cause(api, hall, visitor):
    event = hall()
    dark = (0, 0, 0, 255)
    for kind, mode, colour in (
        ("JPEG", "CMYK", dark),
        ("GIF", "P", 0),
        ("WEBP", "RGBA", dark),
        ("PNG", "I;16", 0),
    ):
        path = event("PUT", "/logo", content=picture(kind=kind, mode=mode, colour=colour))["logo"]
        assert Image.open(io.BytesIO(visitor.get(path).content)).size == (480, 160)
    for content, status, cause in (
        (b"<svg/>", 422, "not a PNG"),
        (picture()[:60], 422, "cut short"),
        (picture(colour="white"), 422, "would not show"),
        (picture(mode="RGBA", colour=(0, 0, 0, 0)), 422, "would not show"),
        (picture((6000, 5000), mode="1"), 413, "million pixels"),
        (bytes(6 * 2**20), 413, "5 MB"),
    ):
        assert cause in event("PUT", "/logo", content=content, expect=status)["detail"]
    file = event("GET", "/export")
    twin = api("POST", "/events/import", file)["slug"]
    for page in (f"/e/{twin}", f"/e/{twin}/display"):
        assert path.replace("/open/", f"/{twin}/") in visitor.get(page).text
    assert "logo" in api("POST", "/events/import", file | {"logo": "AAAA"}, expect=422)["detail"]
    assert event("DELETE", "/logo")["logo"] is None and visitor.get(path).status_code == 404


@pytest.mark.parametrize(
    ("fee", "three"),
    [("£15", "£45"), ("12,50 €", "37,50 €"), ("USD 7.25", "USD 21.75"), ("10 euros", "30 euros")]
    + [(each, None) for each in ("", "Free", "£15 (£10 juniors)", "£5 each", "1,000 yen")],
)
def test_only_one_plain_sum_is_added_up(fee, three):
    assert fees_of(fee, 3) == three


def test_whoever_played_before_he_dropped_still_owes_the_fee(hall, signed_in):
    event = hall("", fee="£15")
    for name in ("stays", "played", "never"):
        event.register(name, contact=f"{name}@example.org")
    event.player("never", "drop")
    event.play()
    event.player("played", "drop")
    for group in ("all", "unpaid"):
        page = signed_in.get(f"/console/events/open/players/desk?show={group}").text
        assert "data-copied>played@example.org, stays@example.org<" in page
        assert "<b>£30</b> <span>owed" in page


def test_the_desk_filters_totals_and_gives_addresses(hall, signed_in):
    event = hall("", lists=True, fee="£15", capacity=3)
    event.register("Paid", contact="paid@example.org", paid=True, axis=None)
    event.register("Owes", contact="Tel. 0100, owes@example.org")
    event.register("Phone", contact="0100 000000")
    event.register("Waits", contact="waits@example.org")
    desk = "/console/events/open/players/desk"

    def copied(group):
        return re.findall("data-copied>([^<]*)", signed_in.get(f"{desk}?show={group}").text)

    assert (copied("unpaid"), copied("no-list")) == (["owes@example.org"], ["paid@example.org"])
    assert "No email address: Phone." in signed_in.get(f"{desk}?show=unpaid").text
    page = signed_in.submit(desk, f"/console/events/open/players/{event.ids['Owes']}/paid").text
    assert "<b>£30</b> <span>taken" in page and "<b>£15</b> <span>owed" in page
    own = {"by": event.tokens["Phone"], "expect": 403}
    event("PATCH", f"/players/{event.ids['Phone']}", {"paid": True}, **own)
    event("POST", "/players", {"name": "Cheat", "paid": True}, by=None, expect=401)


def test_answers_come_from_the_form_and_from_columns_and_outlast_their_question(
    hall, visitor, signed_in
):
    event = hall("", questions=["Lunch, or not?"])
    lunch = answer_field("Lunch, or not?")
    home = visitor.submit("/e/open/register", name="Ann", **{lunch: "=Vegan"}).url.path
    assert "=Vegan" in visitor.get(f"{home}/entry").text
    refusal = event("POST", "/players", {"name": "X", "answers": {"Age": "9"}}, by=None, expect=422)
    assert "does not ask" in refusal["detail"]
    event("POST", "/players/import", content=b'Name,"lunch, or not?",Shirt\nBob,Fish,XL\n')

    page = "/console/events/open/import"
    preview = signed_in.submit(page, pasted="Name,Shirt,Paid\nCat,Small,yes").text
    hidden = re.findall(r'name="(_csrf|reading|list)" value="([^"]*)"', preview)
    fields = {name: unescape(value) for name, value in hidden} | {
        "name": 0,
        "answers": 1,
        "paid": 2,
        "row": 2,
    }
    again = signed_in.post(f"{page}/confirm", data=fields).text
    fields["reading"] = unescape(re.search(r'name="reading" value="([^"]*)"', again)[1])
    signed_in.post(f"{page}/confirm", data=fields)

    event("PATCH", "", {"questions": ["Tea?"]})
    sheet = signed_in.get("/console/events/open/files/players.csv").text.splitlines()
    assert sheet[0].endswith('Contact,Paid,Tea?,"Lunch, or not?",Shirt')
    assert sheet[1:] == [
        "Ann,,Active,,No,,'=Vegan,",
        "Bob,,Active,,No,,Fish,",
        "Cat,,Active,,Yes,,,Small",
    ]
    assert "Vegan" not in visitor.get("/api/v1/events/open/files/players.csv").text + str(
        event.log()
    )
