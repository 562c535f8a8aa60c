import asyncio
import json
import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlmodel import select
from standardwebhooks import Webhook as Verifier

from app.errors import Invalid
from app.rules.addresses import is_on_the_internet
from app.services.hooks import deliveries, receivers
from app.store.tables import Delivery, Webhook, utc_now
from app.work import courier
from tests.club.people import people_of
from tests.fixtures.receivers import HANG, until

AWKWARD = "@everyone <!here> **A** [x](https://a.example) & _B_"


def add(event, receiver, kind="json"):
    return event("POST", "/webhooks", {"url": receiver.url, "format": kind}, expect=201)


def listed(event):
    return event("GET", "/webhooks")["webhooks"][0]


def send_due(db, most=100):
    """Does the worker's job now, without its pauses."""
    for _ in range(most):
        with db.write() as session:
            hook = session.exec(select(Webhook)).one()
            hook.next_at = utc_now()
        if (parcel := deliveries.take_next(db, hook.id)) is None:
            return
        assert deliveries.take_next(db, hook.id) is None, "A second worker must not get it."
        sending = courier.send(db.settings, parcel)
        with ThreadPoolExecutor(1) as thread:  # A browser's test may have left a loop on this one.
            deliveries.record_answer(db, parcel, thread.submit(asyncio.run, sending).result())


@pytest.mark.both_databases
def test_every_message_arrives_signed_and_in_order_through_every_trouble(
    hall, site, receiver, monkeypatch, caplog
):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(deliveries, "RETRY_SECONDS", (0.1,))
    monkeypatch.setattr(courier, "ANSWER_SECONDS", 1)
    monkeypatch.setattr(courier, "SECONDS_BETWEEN_LOOKS", 0.05)
    event = hall("ABC", rounds=1, final=False)
    secret = add(event, receiver)["secret"]
    elsewhere = (307, {"Location": f"{receiver.url}/elsewhere"}, b"")
    receiver.answers = [HANG, (429, {"Retry-After": 1}, b""), 500, elsewhere]
    event.pair(draft=True)
    assert listed(event)["deliveries"] == []
    [game] = event("POST", "/rounds/1/publish")["games"]
    until(lambda: receiver.requests)
    event("POST", "/announcements", {"text": "Lunch"})  # While the receiver hangs.
    event.score(game, -1, 0, expect=422)
    until(lambda: len(receiver.taken) == 2)
    assert receiver.requests[2].at - receiver.requests[1].at >= 1

    receiver.stop()
    event.score(game, 6, 2)
    until(lambda: listed(event)["deliveries"][1]["attempts"] > 1)
    site.stop()
    receiver.start()
    site.start()
    until(lambda: listed(event)["waiting"] == 0)

    types = ["round.published", "announcement", "result.final", "event.finished"]
    assert [message["type"] for message in receiver.taken] == types
    for request in receiver.requests:
        assert Verifier(secret).verify(request.body, request.headers)["timestamp"]
        assert request.path == "/hooks/1/sample-password"
        assert request.headers["Host"] == f"receiver.test:{receiver.port}"
    assert len({request.headers["webhook-id"] for request in receiver.requests}) == 4
    result = receiver.taken[2]["data"]["game"]
    assert (result["a"]["name"], result["a"]["points"]) == (event.name(game["a"]), 6)
    champion = event("GET", "/standings")["champion"]
    assert receiver.taken[3]["data"]["champion"]["id"] == champion
    told = json.dumps([event("GET", "/export"), event.log(), listed(event)]) + caplog.text
    assert secret not in told and "sample-password" not in told


def test_the_first_retry_comes_within_ten_seconds_even_of_a_hang():
    longest = deliveries.ANSWER_SECONDS + deliveries.RETRY_SECONDS[0]
    assert longest + courier.SECONDS_BETWEEN_LOOKS < 10


def test_discord_gets_text_that_stays_text_and_fits(db, hall, receiver):
    event = hall([AWKWARD, *(f"{'😀*' * 30} {n}" for n in range(39))], name="# Open")
    add(event, receiver, "discord")
    receiver.answers = [(429, {}, b'{"retry_after": 7.5}')]
    event.pair()
    send_due(db, most=1)
    with db.read() as session:
        assert session.exec(select(Webhook)).one().next_at > utc_now() + timedelta(seconds=5)
    event("POST", "/announcements", {"text": AWKWARD, "minutes": 45})
    event("POST", "/announcements", {"text": "😀*" * 250})
    send_due(db)
    pairings, told, _ = (message["content"] for message in receiver.taken)
    assert pairings.startswith("\\# Open · Round 1\nTable 1: ") and pairings.endswith(" more")
    escaped = r"@everyone \<!here\> \*\*A\*\* \[x\](https:\//a.example) & \_B\_"
    assert told == f"\\# Open: {escaped} (45 minutes left)"
    for message in receiver.taken:
        assert len(message["content"].encode("utf-16-le")) <= 4000
        assert message["allowed_mentions"] == {"parse": []}
    assert receiver.requests[0].path.endswith("?wait=true")


def test_before_a_ceremony_a_chat_hears_what_the_public_pages_show(db, hall, receiver, visitor):
    event = hall(["Ann", "Bob"], rounds=1, final=False, hold_prizes=True)
    add(event, receiver, "discord")
    event.play()
    send_due(db)
    first, second = (row["name"] for row in event("GET", "/standings", by=None)["rows"])
    assert "Champion" in visitor.get(f"/e/{event.slug}/standings").text
    assert receiver.taken[-1]["content"] == f"Open: {first} is the champion\n2nd: {second}"


def test_slack_gets_its_three_escapes_and_a_second_between_messages(db, hall, receiver):
    event = hall()
    add(event, receiver, "slack")
    event("POST", "/announcements", {"text": "<!here> & <https://a.example|b>"})
    before = utc_now()
    send_due(db, most=1)
    [message] = receiver.taken
    assert message["text"] == "Open: &lt;!here&gt; &amp; &lt;https://a.example|b&gt;"
    with db.read() as session:
        assert session.exec(select(Webhook)).one().next_at >= before + timedelta(seconds=1)


@pytest.mark.parametrize(("kind", "arrive"), [("discord", 1), ("json", 5)])
def test_back_online_a_chat_hears_only_what_is_still_news(db, hall, receiver, kind, arrive):
    event = hall()
    add(event, receiver, kind)
    receiver.stop()
    event.play()
    told = event("POST", "/announcements", {"text": "Lunch"})
    event("DELETE", f"/announcements/{told['id']}")
    event.pair()
    send_due(db, most=1)
    receiver.start()
    send_due(db)
    assert len(receiver.taken) == arrive and "Round 2" in json.dumps(receiver.taken[-1])
    assert [each["status"] for each in listed(event)["deliveries"]].count("skipped") == 5 - arrive


@pytest.mark.parametrize(("kind", "gone"), [("json", 410), ("discord", 404)])
def test_a_receiver_that_is_gone_is_left_alone_until_a_test(db, hall, receiver, kind, gone):
    event = hall()
    hook = add(event, receiver, kind)
    receiver.answers = [gone]
    event.play()
    send_due(db)
    event.pair()
    assert (listed(event)["stopped"], listed(event)["waiting"], len(receiver.requests)) == (
        True,
        0,
        1,
    )
    for _ in "12":
        event("POST", f"/webhooks/{hook['id']}/test")
    send_due(db)
    assert len(receiver.taken) == 1 and not listed(event)["stopped"]


def test_an_erased_player_is_in_no_waiting_message(db, api, hall, receiver):
    event = hall("A", rounds=1, final=False)
    event.register("Zoë Quill", club="Marmosets", answers={"Diet": "Marmoset"})
    add(event, receiver)
    event.play()
    event("POST", "/announcements", {"text": "Zoë Quill to the desk"})
    api("POST", f"/people/{people_of(event)['Zoë Quill']}/erase")
    with db.read() as session:
        waiting = [each.data for each in session.exec(select(Delivery))]
    kept = json.dumps([waiting, event("GET", "/export")])
    assert len(waiting) == 4 and "Quill" not in kept and "Marmoset" not in kept


PRIVATE = """127.0.0.1 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 0.0.0.0 224.0.0.1
    :: ::1 fe80::1 fc00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1
    64:ff9b::10.0.0.1 2002:7f00:1:: 2001::1"""


def test_only_public_addresses_are_on_the_internet():
    assert [each for each in PRIVATE.split() if is_on_the_internet(each)] == []
    assert all(
        map(is_on_the_internet, ["1.2.3.4", "2a00::1", "::ffff:1.2.3.4", "64:ff9b::1.2.3.4"])
    )


def test_one_private_address_among_a_names_refuses_it(settings):
    with pytest.raises(Invalid, match="private network"):
        receivers.check_numbers(settings, ["1.2.3.4", "::ffff:10.0.0.1"])


def test_a_refused_address_is_named_when_added_and_checked_again_when_used(db, hall, receiver):
    event = hall()
    add(event, receiver)
    db.settings.webhooks_private = False
    for url, cause in [
        (f"http://127.0.0.1:{receiver.port}/", "private network"),
        (receiver.url + "2", "private network"),
        ("receiver.test/hook", "starting with https://"),
        ("https://me:secret@receiver.test/", "name or password"),
    ]:
        assert cause in event("POST", "/webhooks", {"url": url}, expect=422)["detail"]
    event.pair()
    send_due(db, most=1)
    assert receiver.requests == []
    assert "private network" in listed(event)["deliveries"][0]["outcome"]
