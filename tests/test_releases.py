"""Every version opens the database, event file and pack of every release before it."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.server.application import create_app
from app.settings import Settings
from app.store import schema
from app.store.backups import copy_rows, stored_tables, write_backup
from app.store.database import open_database
from app.store.engines import make_engine, sqlite_engine
from app.store.restore import advance_sequences, restore
from tests.fixtures.busy import facts
from tests.fixtures.hall import LISTS, Api
from tests.fixtures.pages import Visitor

RELEASES = sorted((Path(__file__).parent / "fixtures" / "releases").glob("[0-9]*"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
SECRETS = {
    "1": {
        "account": {"name": "Sample Organiser", "password": "sample password 1944"},
        "api": "tSGigbIy5WqnkiKPVEkz2Pg",
        "link": "tMr-uTBf6_8XzMg-MEuiccQ",
        "tracker": "t7yPsJlQzQ-CotKeHi45ceQ",
    }
}
"""Those whose hashes are in a release's sample database. Later releases have `secrets.json`."""


def check_and_play_on(api, release, slug):
    assert facts(api, slug) == json.loads((release / "facts.json").read_bytes())
    games = api("GET", f"/events/{slug}/rounds/2")["games"]
    for game in games:
        path = f"/games/{game['id']}/result"
        if game["status"] == "disputed":
            assert api("POST", f"{path}/confirm", {"revision": game["revision"]})["points"]
        elif game["status"] == "playing":
            api("PUT", path, {"points": {"a": 3, "b": 1}})
    assert len(api("POST", f"/events/{slug}/rounds", {"number": 3})["games"]) == 4


@pytest.fixture
def file(release, tmp_path):
    """The release's database. Release 1's has no account or tracker, so those are added."""
    file = tmp_path / "release.db"
    file.write_bytes(gzip.decompress((release / "adjutant.db.gz").read_bytes()))
    if release.name == "1":
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript((release.parent / "more_of_1.sql").read_text())
    return file


@pytest.fixture
def left_behind(file, backend, request, tmp_path):
    """Settings that select that database as the release left it, in the release's own tables."""
    if backend == "sqlite":
        settings = Settings(data_dir=tmp_path)
        shutil.copyfile(file, settings.database_file)
        return settings
    url = request.getfixturevalue("postgres").new_database()
    settings = Settings(data_dir=tmp_path, database_url=url)
    old, new = sqlite_engine(file, 1), make_engine(settings)
    with old.connect() as source:
        schema.upgrade(new, schema.stored_version(source))
        with new.begin() as target:
            copy_rows(source, target)
            advance_sequences(target)
    old.dispose()
    new.dispose()
    return settings


def rows(file):
    """Form receipts are left out: they are of no use beyond the page that was open."""
    engine = sqlite_engine(file, 1)
    with engine.connect() as connection:
        found = {
            table.name: connection.execute(table.select().order_by(*table.primary_key))
            .mappings()
            .all()
            for table in stored_tables(connection)
            if table.name != "form_receipt"
        }
    engine.dispose()
    return found


def check_secrets_and_play_on(db, release):
    secrets = SECRETS.get(release.name) or json.loads((release / "secrets.json").read_bytes())
    visitor = Visitor(create_app(db.settings, db))
    assert "Ann Lee" in visitor.get(f"/p/{secrets['link']}").text
    assert visitor.submit("/login", **secrets["account"]).url.path == "/console"
    api = Api(visitor, secrets["api"])
    battle = api("GET", f"/aids/combat-hq/{secrets['tracker']}", by=None)
    assert [line["action"]["type"] for line in battle["log"]] == ["add_group", "add_group", "begin"]
    roll = {"revision": battle["revision"], "action": {"type": "roll", "group": 1}}
    api("POST", f"/aids/combat-hq/{secrets['tracker']}/actions", roll, by=None)
    if "friendly" in secrets:
        assert "Briefing" in visitor.get(f"/p/{secrets['friendly']}").text
        claim = {"name": "Ann Lee", "door_code": secrets["door_code"]}
        api("POST", "/events/sample-cup/claim", claim, by=None)
    check_and_play_on(api, release, "sample-cup")


@pytest.mark.both_databases
def test_its_database_opens_with_every_value_unchanged(release, file, left_behind, tmp_path):
    with closing(open_database(left_behind)) as db:
        write_backup(db.engine, tmp_path / "migrated.db")
        migrated = rows(tmp_path / "migrated.db")
        for table, before in rows(file).items():
            assert before, f"No row shows what becomes of {table}"
            assert [{name: row[name] for name in before[0]} for row in migrated[table]] == before
        check_people(migrated)
        check_secrets_and_play_on(db, release)


def check_people(migrated):
    """Every entry has a person, and those of one name have the same."""
    people = {tie["player_id"]: tie["person_id"] for tie in migrated["tie"]}
    events = {event["id"] for event in migrated["event"] if not event["friendly"]}
    entries = (player for player in migrated["player"] if player["event_id"] in events)
    tied = {(player["name_key"], people[player["id"]]) for player in entries}
    assert len(tied) == len({key for key, _ in tied}) == len({person for _, person in tied})


@pytest.mark.both_databases
def test_its_backup_is_restored(release, file, settings):
    restore(settings, file)
    with closing(open_database(settings)) as db:
        check_secrets_and_play_on(db, release)


@pytest.mark.both_databases
def test_its_event_file_opens(release, api):
    slug = api("POST", "/events/import", content=(release / "event.json").read_bytes())["slug"]
    check_and_play_on(api, release, slug)


@pytest.mark.parametrize("name", ["pack.toml", "pack.xlsx"])
def test_its_pack_opens(release, api, name):
    pack = api("POST", "/packs", content=(release / name).read_bytes())["id"]
    built = {
        side: api("POST", "/tools/battalion", {"pack": pack, "selection": selection})
        for side, selection in LISTS.items()
    }
    assert [(b["legal"], b["side"], b["aggression"]) for b in built.values()] == [
        (True, "axis", 3),
        (True, "allied", 1),
    ]
