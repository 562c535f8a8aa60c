"""R1: who is whom."""

import json
import re
from html import unescape
from random import Random

import pytest

from app.rules.club.likeness import drawers, likeness
from app.services.club.register import near_matches, read_members
from app.store import schema
from benchmarks.harness.actors import COMMAND_LINE
from tests.club.people import people_of
from tests.fixtures.hall import LISTS


def entered(hall, name, **fields):
    event = hall("")
    event.register(name, **fields)
    [person] = people_of(event).values()
    return person


def near(db):
    return [(m.older.name, m.newer.name) for m in near_matches(db, read_members(db, COMMAND_LINE))]


@pytest.mark.both_databases
def test_an_entry_joins_the_one_person_of_its_name_unless_emails_differ(db, hall):
    first = entered(hall, "Ann Sample", contact="555 0100")
    assert entered(hall, "ann  SAMPLE", contact="Ann@example.org, 555 0100") == first
    assert entered(hall, "Ann Sample", contact="ann@example.org") == first
    second = entered(hall, "Ann Sample", contact="other@example.org")
    third = entered(hall, "Ann Sample")
    assert len({first, second, third}) == 3 and len(near(db)) == 3


def test_a_name_without_its_accents_is_not_tied_but_is_offered_and_put_to_an_organiser(
    db, hall, signed_in
):
    known, event = entered(hall, "Jörg Müller"), hall("")
    offered = signed_in.get(f"/console/events/{event.slug}/players/regulars?name=Jorg Muller")
    assert "Add Jörg Müller" in offered.text
    event.register("Jorg Muller")
    assert people_of(event)["Jorg Muller"] != known
    assert near(db) == [("Jörg Müller", "Jorg Muller")]


@pytest.mark.parametrize(
    ("one", "other", "why"),
    [
        ("Rob Sample", "Robert Sample", "short_form"),
        ("R. Sample", "Robert Sample", "short_form"),
        ("Robert J Sample", "Robert Sample", "middle_name"),
        ("Robert Smaple", "Robert Sample", "typo"),
        ("Obert Sample", "Robert Sample", "typo"),
        ("Sample, Zoë", "Zoe Sample", "same_letters"),
        ("Ruth Sample", "Robert Sample", None),
        ("Sample 11", "Sample 12", None),
        ("Tom", "Tim", None),
    ],
)
def test_near_matches(one, other, why):
    assert likeness(one, other) == likeness(other, one) == why
    assert why is None or drawers(one) & drawers(other)


@pytest.mark.both_databases
def test_a_merge_shows_at_once_and_is_undone(api, db, hall, signed_in):
    first, second = hall(["Robert Sample", "B"]), hall(["Rob Sample", "B"])
    for event in (first, second):
        event.play()
    robert, rob = people_of(first)["Robert Sample"], people_of(second)["Rob Sample"]
    before = api("GET", "/ratings")
    assert near(db) == [("Robert Sample", "Rob Sample")]
    refused = api("POST", f"/people/{rob}/merge", {"into": people_of(first)["B"]}, expect=409)
    assert refused["code"] == "same_event"

    merged = api("POST", f"/people/{rob}/merge", {"into": robert})
    assert (merged["id"], merged["name"], merged["games"]) == (robert, "Robert Sample", 2)
    assert api("GET", f"/people/{rob}", by=None) == merged and near(db) == []
    assert people_of(second)["Rob Sample"] == robert and second.log()[0]["action"] == "person.move"

    assert signed_in.submit("/console/people", "/console/people/log/1/undo").is_success
    assert people_of(second)["Rob Sample"] == rob and api("GET", "/ratings") == before
    api("POST", f"/people/{rob}/merge", {"into": robert})
    assert entered(hall, "Rob Sample") == robert


def test_two_who_are_kept_apart_or_were_in_one_event_are_not_put_again(db, hall, signed_in):
    hall(["Ann Sample", "Anne Sample"])
    rob = [entered(hall, name) for name in ("Robert Sample", "Rob Sample")][1]
    assert near(db) == [("Robert Sample", "Rob Sample")]
    signed_in.submit("/console/people", f"/console/people/{rob}/apart")
    assert near(db) == []


def test_a_renamed_entry_keeps_or_changes_its_person(hall):
    first, second = hall(["Ann Sample", "Bob Sample"]), hall(["Ann Sample", "Bbo Smaple"])
    known = people_of(first)
    second("PATCH", f"/players/{second.ids['Ann Sample']}", {"name": "Anne Sample"})
    second("PATCH", f"/players/{second.ids['Bbo Smaple']}", {"name": "Bob Sample"})
    assert list(people_of(second).values()) == list(known.values())
    second("PATCH", f"/players/{second.ids['Ann Sample']}", {"name": "Somebody Else"})
    assert people_of(second)["Somebody Else"] not in known.values()


def test_imported_players_and_events_are_tied(api, hall):
    first, second = hall("AB"), hall("")
    second("POST", "/players/import", content="Name\nA\nB\n")
    assert people_of(second) == people_of(first)
    second.slug = api("POST", "/events/import", content=json.dumps(first("GET", "/export")))["slug"]
    assert people_of(second) == people_of(first)


def test_a_persons_page_has_nothing_of_unlisted_events_or_private_details(api, hall, visitor):
    shown = hall("", lists=True, name="Spring Open", rounds=1, final=False)
    quiet = hall(["Ann Sample", "Hidden Rival"], name="Quiet Night", listed=False)
    for name in ("Ann Sample", "Bob Sample"):
        shown.register(name, contact="secret@example.org")
    shown.sides(shown.pair()["games"][0])
    shown.finish(**{"Ann Sample": 7, "Bob Sample": 1})
    quiet.play()
    ann = people_of(shown)["Ann Sample"]
    page = visitor.get(f"/people/{ann}").text
    assert all(x in page for x in ("Spring Open", "1st of 2", "Champion", "7–1", "Bob Sample"))
    assert all(title in page for title in ("By side", "By role", "By battalion", "By opponent"))
    for text in (page, str(api("GET", f"/people/{ann}")), visitor.get("/ratings").text):
        assert not re.search("Quiet|quiet-night|Hidden Rival|secret@", text)
    assert visitor.get(f"/people/{people_of(quiet)['Hidden Rival']}").status_code == 404


def test_a_judge_adds_a_regular_by_a_few_letters(hall, signed_in):
    first, second = hall("", lists=True), hall("", lists=True)
    first.register("Zoë Sample", club="North", contact="one@example.org")
    entered(hall, "Zoë Sample", contact="two@example.org")
    players = f"/console/events/{second.slug}/players"
    assert signed_in.get(f"{players}/regulars?name=zoe").text.count("Add Zoë Sample") == 2
    signed_in.submit(players, players, name="zoe", person=people_of(first)["Zoë Sample"])
    assert people_of(second) == people_of(first)
    entry = second("GET", f"/players/{second('GET', '/players')['players'][0]['id']}")
    assert entry["club"] == "North" and entry["axis"]["selection"]["battalion"] == "de-tank"


def test_a_returning_device_offers_its_name_and_lists_and_no_other_does(hall, new_visitor):
    first, second = hall(["Ann Sample"], lists=True), hall("", lists=True)
    phone, form = new_visitor(), f"/e/{second.slug}/register"
    phone.get(f"/p/{first.tokens['Ann Sample']}")
    [offer] = re.findall(r'href="(\?again=\d+)"', phone.get(form).text)
    filled = phone.get(form + offer).text
    assert 'value="Ann Sample"' in filled
    assert all(re.search(rf'value="{x["battalion"]}"\s+selected', filled) for x in LISTS.values())
    assert "Ann Sample" not in new_visitor().get(form + offer).text


@pytest.mark.both_databases
def test_the_upgrade_ties_entries_as_they_would_have_been_on_arrival(db, hall):
    dice = Random(1)
    for _ in range(8):
        event = hall("")
        for name in dice.sample("ABCDE", 3):
            event.register(name, contact=dice.choice([None, None, "555", "x@a.org", "Y@a.org"]))

    def groups():
        members = read_members(db, COMMAND_LINE).values()
        return sorted([entry.player_id for entry in member.entries] for member in members)

    arrived = groups()
    with db.write() as session:
        run = session.connection().exec_driver_sql
        head = run("SELECT version_num FROM alembic_version").scalar()
        for table in ("prize", "season_event", "season", "people_change", "tie", "person"):
            run(f"DROP TABLE {table}")
        run("DROP INDEX ix_player_name_key")
        run("UPDATE alembic_version SET version_num = '0009'")
    schema.upgrade(db.engine, "0010")
    with db.write() as session:  # What later migrations made was left standing.
        session.connection().exec_driver_sql(f"UPDATE alembic_version SET version_num = '{head}'")
    assert groups() == arrived and 5 < len(arrived) < 24


def test_a_regulars_whole_name_brings_his_club_and_the_last_lists_that_he_had(hall, signed_in):
    hall("", lists=True).register("Hal", club="Leeds")
    hall("").register("Hal", club="York")
    event = hall("", lists=True)
    page = signed_in.submit(f"/console/events/{event.slug}/players", name="hal")
    [entry] = event("GET", "/players")["players"]
    assert (entry["name"], entry["club"]) == ("Hal", "York") and "last played" in page.text
    assert event("GET", f"/players/{entry['id']}")["axis"]


def test_a_judge_is_told_of_each_entry_that_misses_the_person_of_its_name(hall, signed_in):
    spring = hall(["Bob Sample"], name="Spring")
    spring.register("Ann Sample", contact="ann@example.org")
    summer = hall("", name="Summer")
    page = f"/console/events/{summer.slug}/import"
    rows = "Name,Email\nAnn Sample,other@example.org\nBob Sample,bob@example.org\nCy Sample,\n"
    preview = signed_in.submit(page, pasted=rows, _form="paste").text
    hidden = re.findall(r'name="(_csrf|reading|list)" value="([^"]*)"', preview)
    fields = {name: unescape(value) for name, value in hidden}
    fields |= {"name": 0, "contact": 1, "row": [2, 3, 4]}
    said = signed_in.post(f"{page}/confirm", data=fields).text
    assert (
        "Added 3 players. Counted as new to the club, though the name is known: Ann Sample. "
        in said
    )

    page = f"/console/events/{hall('', name='Autumn').slug}/players"
    assert "the name is known: Ann Sample." in signed_in.submit(page, name="Ann Sample").text
    for name in ("Bob Sample", "Di Sample"):
        assert "the name is known" not in signed_in.submit(page, name=name).text
    made = signed_in.submit("/console/seasons", name="Year", events=[spring.slug, summer.slug])
    assert "The season is made. 3 pairs of names may be one person" in made.text
