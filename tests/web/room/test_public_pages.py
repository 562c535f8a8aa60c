import re
from datetime import UTC, datetime, timedelta

import pytest

PAGES = [
    "",
    "/players",
    "/rounds",
    "/rounds?by=name",
    "/standings",
    "/results",
    "/embed",
    "/display",
]


def words(response):
    """What a reader sees in the page's main part."""
    assert response.status_code == 200
    main = response.text.partition("<main")[2].partition("</main>")[0]
    return " ".join(re.sub(r"<[^>]*>", " ", main).split())


def everything(visitor, event, *more):
    players = [f"/players/{each}" for each in event.ids.values()]
    addresses = [f"/e/{event.slug}{path}" for path in PAGES + players]
    return " ".join(words(visitor.get(address)) for address in ["/", *addresses, *more])


def test_events_are_grouped_by_how_far_they_have_come(visitor, hall):
    assert "No events yet" in words(visitor.get("/"))
    hall("AB", name="Spring", rounds=1, final=False).play()
    hall("AB", name="Summer").pair()
    hall("AB", name="Autumn", capacity=8)
    assert re.search(
        "Playing now.*Summer.*Round 1 of 3.*registration.*Autumn 2 of 8.*Finished.*Spring",
        words(visitor.get("/")),
    )


def test_a_separate_copy_is_told_from_its_event(api, visitor, hall):
    event = hall("AB", name="Spring")
    api("POST", "/events/import", event("GET", "/export"))
    front = visitor.get("/")
    assert re.findall(r"Spring(?: \(.*?\))?", words(front)) == [
        "Spring (a copy, spring-2)",
        "Spring",
    ]
    assert 'href="/e/spring">Open the event' in front.text
    event("PATCH", "", {"listed": False})
    assert "a copy" not in visitor.get("/").text


def test_the_schedule_and_deadline_are_in_the_halls_time(visitor, hall):
    event = hall(
        "AB",
        time_zone="Europe/London",
        starts_at="2127-03-30T09:00",
        list_deadline="2127-03-30T08:30",
        capacity=2,
    )
    overview = words(visitor.get(f"/e/{event.slug}"))
    assert "09:20 – 12:20 Round 1" in overview
    assert "30 March 2127, 08:30" in overview
    assert "Join the waiting list" in overview


def test_standings_agree_with_the_api_and_give_reasons(visitor, hall):
    event = hall([f"Player {letter}" for letter in "ABCDE"])
    event.play()
    event.player("Player C", "adjustments", {"points": -2, "reason": "Late to the table"})
    for path in ("standings", "embed"):
        names = re.findall("Player [A-E] ", words(visitor.get(f"/e/{event.slug}/{path}")))
        assert [name.strip() for name in names[:5]] == list(event.standings())
    assert "−2: Late to the table" in words(visitor.get(f"/e/{event.slug}/standings"))
    assert words(visitor.get(f"/e/{event.slug}/embed?top=2")).count("–0–") == 2


def test_lists_stay_hidden_until_they_close_even_from_a_judges_projector(signed_in, hall):
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    event = hall("AB", lists=True, list_deadline=tomorrow.isoformat())
    secrets = re.compile("German|Panzer|Infantry|United States", re.IGNORECASE)
    assert not secrets.search(everything(signed_in, event))
    event("PATCH", "", {"list_deadline": (tomorrow - timedelta(days=2)).isoformat()})
    assert secrets.search(words(signed_in.get(f"/e/{event.slug}/players")))


def test_a_draft_is_on_no_public_page(signed_in, hall):
    event = hall("AB")
    game = event.pair(draft=True)["games"][0]
    assert signed_in.get(f"/e/{event.slug}/rounds/1").status_code == 404
    assert signed_in.get(f"/games/{game['id']}").status_code == 404
    assert "Table" not in words(signed_in.get(f"/e/{event.slug}/display?show=pairings"))


def test_a_game_page_is_the_same_whatever_the_markers_are_worth(signed_in, hall):
    """Setting sides again deals new values, and so would change a page that showed any."""
    event = hall("AB", lists=True, rounds=1)
    event.play()
    game = event.pair()["games"][0]
    pages, deals = set(), set()
    while len(deals) < 2:
        event.sides(game, "b")
        event.sides(game, "a")
        markers = event.api("GET", f"/games/{game['id']}?reveal=true")["layout"]["markers"]
        deals.add(tuple(marker["value"] for marker in markers))
        for address in (f"/games/{game['id']}", f"/e/{event.slug}/display"):
            pages.add(signed_in.get(address).text.partition("<main")[2].partition("</main>")[0])
    assert len(pages) == 2


@pytest.mark.parametrize("game", ["combat-hq", "efs"])
def test_another_game_shows_nothing_of_battalions(visitor, hall, game):
    event = hall("ABC", game=game, rounds=1)
    before = everything(visitor, event)
    table = event.play()["games"][0]
    event.pair()
    seen = before + everything(visitor, event, f"/games/{table['id']}")
    seen = re.sub("For any game night.*?EFS", "", seen)
    assert not re.search(r"battalion|marker|axis|allied|\blists?\b|sides", seen, re.IGNORECASE)


def test_a_whole_event_with_mishaps_and_a_name_full_of_markup(visitor, hall):
    event = hall(["<i>A</i>", "B", "C", "D", "E"], rounds=2)
    first, second = event.pair()["games"]
    event.result(first, {"no_show": "both"})
    event.result(second, {"points": {"a": 3, "b": 1}, "conceded": "a"})
    event.register("Late")
    event.play()
    event.player("E", "drop")
    final = event.play()["games"][0]

    seen = everything(visitor, event, f"/games/{first['id']}", f"/e/{event.slug}/rounds/1")
    for expected in ("No-show", "Conceded", "has the bye", "Did not play", "Dropped", "&lt;i&gt;A"):
        assert expected in seen
    results = visitor.get(f"/e/{event.slug}/results")
    assert "<i>" not in results.text
    champion = event.name(final["a"]).replace("<", "&lt;").replace(">", "&gt;")
    assert f"Podium {champion} 1 Champion" in words(results)


def test_what_does_not_exist(visitor, hall):
    hall("AB")
    for path in ["/e/none", "/games/99", "/e/open/players/99", "/e/open/rounds/0"]:
        assert visitor.get(path).status_code == 404


def words_of(response):
    return " ".join(re.sub("<[^>]*>", " ", response.text).split())


@pytest.mark.parametrize(
    ("result", "first", "second"),
    [
        ({"points": {"a": 3, "b": 7}}, "Won the final 7–3", "Lost the final 3–7"),
        ({"points": {"a": 4, "b": 4}}, "Drew the final 4–4", "Drew the final 4–4"),
        ({"points": {"a": 5, "b": 1}, "conceded": "a"}, "Won the final by concession", "Conceded"),
        ({"no_show": "a"}, "Won the final by walkover", "Missed the final"),
    ],
)
def test_e6_the_podium_gives_the_final_and_not_the_points(hall, signed_in, result, first, second):
    event = hall("ABCD", rounds=1)
    event.play(A=22, B=18, C=17, D=16)
    event.result(event.pair()["games"][0], result)
    home = f"/e/{event.slug}"
    for address in (f"{home}/display", f"{home}/results", f"/console/events/{event.slug}"):
        shown = words_of(signed_in.get(address))
        assert re.search(rf"Champion {first} \w 2 2nd {second}.* 3rd \d+ points", shown), address
    for address in (home, f"{home}/display", f"{home}/embed"):
        assert "final decides the first two places" in words_of(signed_in.get(address)), address


def test_e6_a_paused_clock_is_labelled_wherever_it_shows(hall, signed_in):
    event = hall("AB")
    (game,) = event.pair()["games"]
    home = f"/e/{event.slug}"
    addresses = [f"{home}/display?show=pairings", home, f"{home}/rounds/1", f"/games/{game['id']}"]
    for action in ("start", "pause"):
        event("POST", "/rounds/1/clock", {"action": action})
        for address in (*addresses, f"/console/events/{event.slug}"):
            labelled = re.search(r"\d:\d\d:\d\d Paused", words_of(signed_in.get(address)))
            assert bool(labelled) == (action == "pause"), address


def test_e8_a_disputed_table_is_not_called_reported(hall, signed_in):
    event = hall("AB")
    (game,) = event.pair()["games"]
    seen = event.score(game, 7, 2, by=event.token(game, "a"))["revision"]
    dispute = f"/games/{game['id']}/result/dispute"
    event.api("POST", dispute, {"revision": seen, "note": "No"}, by=event.token(game, "b"))
    for address in (f"/console/events/{event.slug}/rounds/1", f"/e/{event.slug}/rounds/1"):
        shown = words_of(signed_in.get(address))
        assert "Disputed" in shown and "Reported" not in shown
