"""A league over months, on a faked clock."""

import re
from datetime import UTC, datetime

import pytest

from app.server.application import create_app
from app.services.packs.pack_events import events_taking_lists
from app.store.tables import base
from app.web.kit import cookies
from tests.fixtures.browser import organiser_session
from tests.fixtures.pages import Visitor

DESK = "/console/events/sample-league"


@pytest.fixture
def travel(monkeypatch, db, signed_in):
    """Moves to a moment in UTC. The server was off meanwhile, and is started again."""

    class Clock(datetime):
        moment = None

        @classmethod
        def now(cls, tz=None):
            return cls.moment

    def to(moment):
        Clock.moment = datetime.fromisoformat(moment).replace(tzinfo=UTC)
        monkeypatch.setattr(base, "datetime", Clock)
        with Visitor(create_app(db.settings, db)):
            pass
        signed_in.cookies.set(cookies.SESSION, organiser_session(db), domain="testserver.local")

    return to


def words(answer):
    assert answer.status_code == 200, answer.text
    return " ".join(re.sub(r"<[^>]*>", " ", answer.text.partition("<main")[2]).split())


class League:
    """Everything that changes the league goes through its pages."""

    def __init__(self, api, judge, new_visitor):
        self.api, self.judge, self.new_visitor = api, judge, new_visitor
        self.phones, self.homes = {}, {}

    def join(self, name, **fields):
        lists = {"axis.battalion": "de-tank", "allied.battalion": "us-rifle"}
        self.phones[name] = phone = self.new_visitor()
        answer = phone.submit("/e/sample-league/register", name=name, **lists, **fields)
        self.homes[name] = answer.url.path
        assert "You are registered" in words(answer)

    def page(self, name, address=None):
        return words(self.phones[name].get(address or self.homes[name]))

    def open_games(self, name):
        text = self.phones[name].get(self.homes[name]).text
        return re.findall(r'href="([^"]*)"\s*>Open the game', text)

    def pair(self, number, last_day):
        self.judge.submit(DESK, f"{DESK}/rounds", last_day=last_day)
        words(self.judge.submit(f"{DESK}/rounds/{number}", f"{DESK}/rounds/{number}/publish"))
        names = {p["id"]: p["name"] for p in self.read("/players")["players"]}
        games = self.read(f"/rounds/{number}")["games"]
        return [(f"/games/{game['id']}", names[game["a"]], names[game["b"]]) for game in games]

    def read(self, path):
        return self.api("GET", f"/events/sample-league{path}")

    def post(self, name, game, page, action, **fields):
        own = self.homes[name] + game
        return words(self.phones[name].submit(own + page, own + action, **fields))

    def report(self, game, a, _):
        assert "Forces" in self.post(a, game, "", "/sides")
        return self.post(a, game, "/result", "/result")

    def play(self, *games):
        for game, a, b in games:
            self.report(game, a, b)
            self.post(b, game, "/report", "/confirm")

    def status(self, game):
        return self.api("GET", game[0])["status"]


@pytest.mark.slow
def test_six_months_with_a_game_carried_over_a_late_joiner_and_a_month_sat_out(
    api, signed_in, new_visitor, travel
):
    travel("2031-01-02T12:00")
    chosen = {"name": "Sample League", "format": "league", "time_zone": "America/New_York"}
    signed_in.submit("/console", "/console/events", **chosen)
    league = League(api, signed_in, new_visitor)
    for name in ("Able", "Baker", "Charlie", "Dog"):
        shared = {"shares_contact": "true"} if name != "Dog" else {}
        league.join(name, contact=f"{name}@example.org", **shared)

    # January: one game is played on its own clock, and the other is not played.
    played, carried = league.pair(1, "2031-01-31")
    for _, a, b in (played, carried):
        for own, other in ((a, b), (b, a)):
            page = league.page(own)
            assert "Fri 31 January 2031" in page and "Table" not in page
            assert (f"{other}@example.org" in page) == (other != "Dog")
            assert page.count("@example.org") <= 1
    assert "Time left" in league.post(played[1], played[0], "", "/clock")
    assert api("GET", f"{carried[0]}/clock")["state"] == "ready"
    league.play(played)
    assert "@example.org" not in league.page(played[1])

    travel("2031-02-01T04:59")  # It is still January in New York.
    assert "was due by" not in words(signed_in.get(DESK))
    travel("2031-02-01T05:01")
    assert "was due by Fri 31 January 2031" in words(signed_in.get(DESK))
    assert "Overdue" in league.page(carried[1])
    signed_in.submit(DESK, f"{DESK}{carried[0]}/last-day")
    assert "Sat 8 February 2031" in league.page(carried[2])

    # February: it is carried over, and counts as a meeting. A report goes unanswered.
    first, second = league.pair(2, "2031-02-28")
    assert set(carried[1:]) not in (set(first[1:]), set(second[1:]))
    assert len(league.open_games(carried[1])) == 2
    league.play(carried, first)
    travel("2031-02-10T20:00")
    assert "final on Thu 13 February 2031, 15:00" in league.report(*second)
    assert "Yours to confirm" in league.page(second[2])
    travel("2031-02-13T19:59")
    assert league.status(second) == "reported"
    travel("2031-02-20T09:00")
    assert league.status(second) == "final"
    assert "automatically, unanswered by Thu 13 February" in words(signed_in.get(f"{DESK}/log"))

    # March: a newcomer plays, and Able is away.
    league.join("Easy")
    home = league.homes["Able"]
    league.phones["Able"].submit(home, f"{home}/sit-out/3")
    before = next(row for row in league.read("/standings")["rows"] if row["name"] == "Able")
    march = league.pair(3, "2031-03-31")
    assert {name for game in march for name in game[1:]} == {"Baker", "Charlie", "Dog", "Easy"}
    assert "You sit this round out" in league.page("Able")
    league.play(*march)
    after = next(row for row in league.read("/standings")["rows"] if row["name"] == "Able")
    assert (after["points"], after["wins"]) == (before["points"], before["wins"])

    # April: a list changes. One game is never played, and nothing is forfeited by itself.
    travel("2031-04-01T12:00")
    forgotten, other = league.pair(4, "2031-04-30")
    entry = league.homes[other[1]] + "/entry"
    changed = league.phones[other[1]].submit(entry, **{"axis.battalion": "de-grenadier"})
    assert "Your entry is saved" in words(changed)
    league.play(other)
    assert "Grenadier" in league.page(other[1], other[0])
    for number, month in ((5, "05"), (6, "06")):
        travel(f"2031-{month}-01T12:00")
        league.play(*league.pair(number, f"2031-{month}-30"))
    assert league.status(forgotten) == "playing" and not league.read("/standings")["champion"]
    assert "is the champion" in words(signed_in.submit(DESK, f"{DESK}{forgotten[0]}/result"))
    assert "Registration has closed" in words(new_visitor().get("/e/sample-league/register"))


@pytest.mark.both_databases
def test_only_an_unanswered_report_of_a_played_game_becomes_final(hall, travel):
    travel("2031-01-02T12:00")
    event = hall("ABCDEFGH", league=True, confirm_days=2, rounds=1)
    plain, absent, disputed, withdrawn = games = event.pair()["games"]
    for game in games:
        body = {"no_show": "b"} if game is absent else {"points": {"a": 3, "b": 1}}
        event.result(game, body, by=event.token(game, "a"))
    for game, seat, act in ((disputed, "b", "dispute"), (withdrawn, "a", "withdraw")):
        answer = f"/games/{game['id']}/result/{act}"
        event.api("POST", answer, {"revision": 1}, by=event.token(game, seat))

    def statuses():
        return [game["status"] for game in event.round()["games"]]

    travel("2031-01-04T12:00")
    assert statuses() == ["final", "reported", "disputed", "playing"]
    assert "L2" in str(event("POST", "/rounds", {"number": 2}, expect=409))
    automatic = event.log()[0]
    assert (automatic["actor"], automatic["game_id"]) == ("Adjutant", plain["id"])
    event("POST", f"/log/{automatic['id']}/undo")
    travel("2031-01-06T11:59")
    assert statuses()[0] == "reported"


def test_what_only_a_league_has_is_refused_elsewhere(hall):
    event = hall("AB")
    event("POST", "/rounds", {"number": 1, "last_day": "2031-01-31"}, expect=422)
    event("PUT", f"/players/{event.ids['A']}/sit-out/1", expect=409)
    game = f"/games/{event.pair()['games'][0]['id']}"
    event.api("POST", f"{game}/clock", {"action": "start"}, expect=409)
    event.api("PUT", f"{game}/last-day", {"last_day": "2031-01-31"}, expect=409)


def test_shared_contact_details_reach_only_the_opponent(hall):
    event = hall("", league=True)
    for name in "ABCD":
        event.register(name, contact=f"{name}@example.org", shares_contact=True)
    own, other = event.pair()["games"]
    for token, expected in (
        (event.token(own, "a"), f"{event.name(own['b'])}@example.org"),
        (event.token(other, "a"), None),
        (None, None),
    ):
        assert event.api("GET", f"/games/{own['id']}", by=token)["opponent_contact"] == expected
    assert "example.org" not in str(event.log())


def test_a_carried_game_takes_a_slip_and_shows_its_result_beside_the_open_one(hall, signed_in):
    event = hall(league=True)
    carried, desk = event.pair()["games"][0], f"/console/events/{event.slug}"
    event.pair()
    signed_in.submit(f"{desk}/slips?round=1", f"{desk}/slips", slip="1 8 1")
    assert event.api("GET", f"/games/{carried['id']}")["points"] == {"a": 8, "b": 1}
    home = f"/p/{event.token(carried, 'a')}"
    page = words(signed_in.get(f"{home}/games/{carried['id']}"))
    assert "Round 1, game 1 8" in page and "1 open game" in page
    event.player(event.name(carried["a"]), "drop")
    assert "You have dropped out" in words(signed_in.get(home))


def test_the_organiser_is_told_who_sits_out_when_too_few_are_left(hall):
    event = hall("ABC", league=True)
    for name in "AB":
        event("PUT", f"/players/{event.ids[name]}/sit-out/1")
    assert "Sitting it out: A, B." in event("GET", "/next")["step"]["reason"]


def test_the_list_builder_offers_a_league_that_has_begun(db, hall):
    for league in (True, False):
        hall(lists=True, league=league, name=f"League {league}").pair()
    assert [each.slug for each in events_taking_lists(db)] == ["league-true"]
