from datetime import timedelta

import pytest
from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher
from sqlmodel import select

from app.errors import Conflict, Forbidden, Invalid, NotFound, Throttled
from app.services.accounts import accounts, guesses, judges, sign_in
from app.services.core.access import identify
from app.services.core.lookup import find_event
from app.store.tables import Account, Credential

PASSWORD = "café au lait"


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(sign_in, "_argon2", PasswordHash([Argon2Hasher(1, 8, 1)]))


def token_of(link):
    return link.removeprefix("/password/")


def holder(db, session):
    return identify(db, session, kinds=["session"])


def accept(db, link, name=""):
    return holder(db, sign_in.set_password(db, token_of(link), PASSWORD, name))


@pytest.fixture
def ann(db):
    return accept(db, accounts.first_organiser_link(db), "Ann")


def test_the_first_link_makes_one_organiser_and_nothing_is_stored_in_clear(db):
    replaced, link = accounts.first_organiser_link(db), accounts.first_organiser_link(db)
    with pytest.raises(Invalid, match="between 8"):
        sign_in.set_password(db, token_of(link), "short", "Ann")
    session = sign_in.set_password(db, token_of(link), PASSWORD, "Ann")
    assert holder(db, session).organiser
    assert accounts.first_organiser_link(db) is None
    for dead in (replaced, link):
        with pytest.raises(NotFound):
            accept(db, dead, "Bob")
    with db.read() as reading:
        assert reading.exec(select(Account.password_hash)).one().startswith("$argon2id$")
        assert session not in reading.exec(select(Credential.token_hash)).one()


def test_an_api_token_needs_no_account_and_can_be_revoked(db):
    token = accounts.new_api_token(db)
    script = identify(db, token)
    assert script.organiser
    accounts.revoke_api_token(db, script, accounts.list_api_tokens(db, script)[0].id)
    assert identify(db, token) is None


def test_signing_in_and_out(db, ann):
    session = sign_in.sign_in(db, " ANN ", "cafe\u0301 au lait", "hall")
    assert holder(db, session) == ann
    sign_in.sign_out(db, session)
    assert holder(db, session) is None


def test_a_reset_ends_old_sessions_and_the_old_password(db, ann):
    session = sign_in.sign_in(db, "Ann", PASSWORD, "hall")
    sign_in.set_password(db, token_of(accounts.password_reset_link(db, "ann")), "another one")
    assert holder(db, session) is None
    with pytest.raises(Invalid):
        sign_in.sign_in(db, "Ann", PASSWORD, "hall")
    with pytest.raises(NotFound, match="The accounts are: Ann"):
        accounts.password_reset_link(db, "Bob")


def test_a_link_expires(db, ann, monkeypatch):
    monkeypatch.setattr(accounts, "LINK_LIFETIME", timedelta(seconds=-1))
    with pytest.raises(NotFound):
        accept(db, accounts.invite_organiser(db, ann, "Bob"))


def test_guessing_is_stopped_but_the_rest_of_the_hall_is_not(db, ann, monkeypatch):
    accept(db, accounts.invite_organiser(db, ann, "Bob"))
    for _ in range(guesses.GUESSES_FROM_ONE_ADDRESS):
        with pytest.raises(Invalid):
            sign_in.sign_in(db, "Ann", "wrong", "hall")
    with pytest.raises(Throttled):
        sign_in.sign_in(db, "ann", PASSWORD, "hall")
    assert holder(db, sign_in.sign_in(db, "Bob", PASSWORD, "hall")).name == "Bob"
    monkeypatch.setattr(guesses, "GUESS_WINDOW", timedelta(0))
    assert holder(db, sign_in.sign_in(db, "Ann", PASSWORD, "hall")) == ann


def test_guessing_from_many_addresses_is_stopped(db, ann, monkeypatch):
    monkeypatch.setattr(sign_in, "GUESSES_FROM_ANYWHERE", 2)
    for address, refusal in [("one", Invalid), ("two", Invalid), ("three", Throttled)]:
        with pytest.raises(refusal):
            sign_in.sign_in(db, "Ann", "wrong", address)


def test_a_judge_has_one_event_until_removed(db, ann, hall):
    event_slug = hall("").slug
    _, link = judges.add_judge(db, ann, event_slug, "Bob")
    session = sign_in.set_password(db, token_of(link), PASSWORD)
    bob = holder(db, session)
    with db.read() as reading:
        assert (bob.organiser, bob.judge_of) == (False, {find_event(reading, event_slug).id})
    assert [each.name for each in accounts.list_accounts(db, bob)] == ["Bob"]
    with pytest.raises(Forbidden):
        judges.add_judge(db, bob, event_slug, "Cy")
    with pytest.raises(Forbidden):
        accounts.renew_link(db, bob, ann.account_id)
    with pytest.raises(Conflict, match="already a judge"):
        judges.add_judge(db, ann, event_slug, "bob")

    judges.remove_judge(db, ann, event_slug, bob.account_id)
    assert holder(db, session).judge_of == set()
    assert judges.add_judge(db, ann, event_slug, "bob") == ("Bob", None)


def test_the_last_organiser_stays(db, ann):
    bob = accept(db, accounts.invite_organiser(db, ann, "Bob"))
    accounts.remove_account(db, ann, bob.account_id)
    for actor in (ann, bob):
        with pytest.raises(Conflict):
            accounts.remove_account(db, actor, ann.account_id)
