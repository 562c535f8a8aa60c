"""The computer's clock is set while a round runs. Its time of day and its uptime are made up."""

from datetime import timedelta

import pytest

from app.server import watch
from app.server.watch import Watch
from app.services.core.access import PUBLIC
from app.services.games import clock
from app.store.tables import utc_now


class Computer:
    def __init__(self, app):
        self.app, self.time, self.uptime = app, utc_now(), 500.0

    def worker(self):
        return Watch(self.app.state.db, self.app.state.reach, self.app.state.streams)

    def wait(self, seconds):
        self.time += timedelta(seconds=seconds)
        self.uptime += seconds


@pytest.fixture
def computer(api, monkeypatch):
    computer = Computer(api.client.app)
    for module in (watch, clock):
        monkeypatch.setattr(module, "utc_now", lambda: computer.time)
    monkeypatch.setattr(watch, "uptime", lambda: computer.uptime)
    return computer


def start(event):
    event.pair()
    event("POST", "/rounds/1/clock", {"action": "start"})
    return event


def minutes_left(event, db):
    return clock.read_clock(db, PUBLIC, event.slug, 1)[1] / 60


@pytest.mark.both_databases
@pytest.mark.parametrize(("minutes", "words"), [(60, "forward by 60"), (-25, "back by 25")])
def test_g11_a_round_keeps_its_time_and_the_log_says_so_once(hall, db, computer, minutes, words):
    event, over = start(hall()), start(hall(name="Over"))
    over.finish()
    computer.wait(600)
    workers = [computer.worker(), computer.worker()]
    for times in (1, 2):
        computer.time += timedelta(minutes=minutes)
        for worker in workers:
            computer.wait(30)
            worker.look()
        assert minutes_left(event, db) == 170 - times
        assert sum(words in entry["summary"] for entry in event.log()) == times
    assert all(words not in entry["summary"] for entry in over.log())


def test_a_round_goes_on_while_the_lid_is_shut(hall, db, computer):
    event, worker = start(hall()), computer.worker()
    computer.wait(3600)
    worker.look()
    assert minutes_left(event, db) == 120


def test_a_clock_started_just_after_the_setting_is_left_alone(hall, db, computer):
    worker = computer.worker()
    computer.time += timedelta(hours=1)
    computer.wait(0.5)
    event = start(hall())
    worker.look()
    assert minutes_left(event, db) == 180


def test_a_copy_that_is_away_holds_up_no_other_clock(hall, db, computer):
    away, event, worker = start(hall(name="Away")), start(hall()), computer.worker()
    away("PUT", "/away", {"away": True})
    computer.time += timedelta(hours=1)
    worker.look()
    assert minutes_left(event, db) == 180
