"""The battle record through the API (G1, G2, G4)."""

from itertools import count

import pytest

LOSS = {"seat": "b", "company": "able", "stand": 3, "lost": True}
HIDE = {"seat": "b", "hide": "baker", "under": 2}


class Table:
    """Seat a attacks as Axis, and b defends."""

    def __init__(self, event):
        self.event, self.api, self.keys = event, event.api, count()
        self.game = event.sides(event.pair()["games"][0])
        self.path = f"/games/{self.game['id']}"
        self.tokens = {seat: event.token(self.game, seat) for seat in "ab"}
        self.tokens |= {"judge": self.api.token, None: None}

    def mark(self, by, *marks, key=None, expect=200):
        body = {"key": key or str(next(self.keys)), "marks": list(marks)}
        return self.api(
            "POST", f"{self.path}/battle/marks", body, by=self.tokens[by], expect=expect
        )

    def read(self, by=None, query=""):
        return self.api("GET", f"{self.path}/battle{query}", by=self.tokens[by])


@pytest.fixture
def table(hall):
    return Table(hall("ABCD", lists=True))


def able(battle):
    return next(each for each in battle["companies"]["b"] if each["id"] == "able")


@pytest.mark.both_databases
def test_a_loss_marked_twice_counts_once_and_a_used_key_changes_nothing(table):
    revisions = table.event("GET", "")["revision"], table.api("GET", table.path)["revision"]
    table.mark("a", {"turn": 2}, LOSS, key="Ünë first")
    battle = table.mark("b", {"turn": 3}, LOSS, key="Ünë first")
    assert (battle["turn"], able(battle)["lost"]) == (3, [3])
    assert battle["made"][-1] == {"mark": LOSS, "by": "b", "turn": 2}
    table.mark("judge", LOSS | {"lost": False})
    battle = table.mark("a", {"turn": 2}, LOSS, key="Ünë first")
    assert (battle["turn"], able(battle)["lost"], battle["made"][-1]["by"]) == (3, [], "judge")
    assert (
        table.event("GET", "")["revision"],
        table.api("GET", table.path)["revision"],
    ) == revisions


@pytest.mark.parametrize(
    ("mark", "cause"),
    [
        (LOSS | {"company": "first"}, "Seat b has no company “first”"),
        (LOSS | {"stand": 0}, "A Company has no stand 0"),
        (LOSS | {"stand": 10**30}, "A Company has no stand"),
        (LOSS | {"lost": "yes"}, "lost"),
        (LOSS | {"lots": True}, "lots"),
        ({"seat": "b", "company": "able", "exited": True, "held_back": True}, "exactly one"),
        ({"seat": "a", "marker": "c1", "reach": "near"}, "no marker “c1”"),
        ({"seat": "a", "exit_marker": "a1"}, "cannot be made an exit marker"),
        ({"seat": "a", "company": "hq", "stand": 1, "ammunition": "special", "used": 1}, "no free"),
        ({"seat": "b", "company": "hq", "stand": 1, "ammunition": "smoke", "used": 4}, "used"),
        ({"seat": "a", "hide": "hq"}, "Only a Defender"),
        ({"seat": "b", "reveal": True}, "No hidden company"),
        ({"turn": -1}, "turn"),
        ({"seat": "a"}, "A mark gives one of"),
        (7, "A mark gives one of"),
    ],
)
def test_a_wrong_mark_is_refused_with_its_cause_and_none_of_its_batch_is_made(table, mark, cause):
    before = table.read()
    assert cause in table.mark("b", {"turn": 1}, mark, key="k", expect=422)["detail"]
    assert table.read() == before
    assert table.mark("b", {"turn": 1}, key="k")["turn"] == 1


def test_only_the_table_marks_and_only_between_sides_and_the_final_result(table):
    other = table.event.round()["games"][1]
    table.tokens["neighbour"] = table.event.token(other, "a")
    table.mark(None, LOSS, expect=401)
    assert "player at table" in table.mark("neighbour", LOSS, expect=403)["detail"]
    assert table.api("GET", f"/games/{other['id']}/battle", expect=409)["code"] == "sides_not_set"

    held = {"seat": "b", "marker": "b1", "reach": "occupies"}
    battle = table.mark("b", LOSS, LOSS | {"stand": 1}, LOSS | {"stand": 2}, held, key="last")
    assert not any(marker["value"] for marker in battle["sheet"]["markers"])
    for seat in "ab":
        table.event.result(table.game, {"sheet": battle["sheet"]}, by=table.tokens[seat])
    points = table.api("GET", table.path)["points"]
    assert points["b"] == battle["score"]["b"]["low"] == battle["score"]["b"]["high"] > 0
    assert table.read()["score"] == {s: {"low": points[s], "high": points[s]} for s in "ab"}
    assert table.mark("a", LOSS, expect=409)["code"] == "result_final"
    assert table.mark("b", LOSS, key="last")["closed"]


def test_other_sides_have_a_record_of_their_own(table):
    table.mark("a", LOSS)
    table.event.sides(table.game, "b")
    assert table.read()["made"] == []
    table.event.sides(table.game, "a")
    assert able(table.read())["lost"] == [3]


def test_the_hidden_company_is_the_defenders_secret_until_he_reveals_it(table):
    table.mark("b", HIDE)
    secret = {"company": None, "under": None, "by": "b", "changed_late": False, "revealed": False}
    known = secret | {"company": "baker", "under": 2}
    assert [table.read(by)["hidden"] for by in (None, "a", "judge")] == [secret] * 3
    assert table.read("a", "?reveal=true")["hidden"] == secret
    assert table.read("b")["hidden"] == table.read("judge", "?reveal=true")["hidden"] == known
    assert "hidden company" in table.event.log()[0]["summary"]
    table.mark("a", HIDE, expect=403)
    table.mark("a", {"seat": "b", "reveal": True}, expect=403)

    table.mark("a", {"turn": 1}, {"turn": 0})
    table.mark("b", HIDE | {"hide": "able"})
    assert table.read("a")["hidden"] == secret | {"changed_late": True}
    table.mark("b", {"seat": "b", "reveal": True})
    assert table.read()["hidden"]["company"] == "able"
    table.mark("b", HIDE, expect=422)


def test_a_defender_with_no_phone_hides_a_company_on_his_opponents(table):
    assert table.mark("a", HIDE)["hidden"]["company"] is None
    assert table.mark("a", {"seat": "b", "reveal": True})["hidden"]["company"] == "baker"


@pytest.mark.both_databases
def test_the_record_travels_in_the_event_file(table):
    smoke = {"seat": "a", "company": "hq", "stand": 2, "ammunition": "smoke", "used": 2}
    table.mark("b", HIDE, {"turn": 4}, LOSS | {"on_turn": 3}, smoke)
    file = table.event("GET", "/export")
    slug = table.api("POST", "/events/import", file)["slug"]
    game = table.api("GET", f"/events/{slug}/rounds/1")["games"][0]
    copy = table.api("GET", f"/games/{game['id']}/battle?reveal=true")
    assert file["version"] == 2
    assert copy == table.read("judge", "?reveal=true")
    assert [each["turn"] for each in copy["made"]] == [4, 3, 4]
