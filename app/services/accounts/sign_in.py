"""Passwords and sessions."""

import secrets
import threading
import unicodedata
from datetime import timedelta
from functools import cache

from pwdlib import PasswordHash
from sqlmodel import Session, col, delete, select

from app.errors import Invalid, NotFound
from app.rules.spelling import name_key
from app.services.accounts.accounts import account_named, add_account, find_account, has_organiser
from app.services.accounts.guesses import count_guess, forget_guesses
from app.services.core.access import Actor
from app.services.core.tokens import hash_token, issue_token
from app.store.database import Database
from app.store.tables import Account, Credential, utc_now

SESSION_LIFETIME = timedelta(days=30)
SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 200

GUESSES_FROM_ANYWHERE = 50

_argon2 = PasswordHash.recommended()
_hashing = threading.Semaphore(2)
"""Each Argon2 hash takes 64 MB."""


def sign_in(db: Database, name: str, password: str, address: str) -> str:
    """A new session's token."""
    with db.write(incidental=True) as session:
        _count_guess(session, name, address)
        account = account_named(session, name)
    stored = account.password_hash if account else None
    if not _matches(password, stored) or account is None:
        raise Invalid("That name and password do not match.", field="password")
    with db.write() as session:
        return _open_session(session, find_account(session, account.id))


def sign_out(db: Database, token: str) -> None:
    with db.write() as session:
        session.exec(
            delete(Credential).where(
                col(Credential.kind) == "session", col(Credential.token_hash) == hash_token(token)
            )
        )


def needs_first_organiser(db: Database) -> bool:
    with db.read() as session:
        return not has_organiser(session)


def link_holder(db: Database, token: str) -> str | None:
    """Whose password this link sets. None is the first organiser, who also chooses a name."""
    with db.read() as session:
        account_id = _link(session, token).account_id
        return None if account_id is None else find_account(session, account_id).name


def set_password(db: Database, token: str, password: str, name: str = "") -> str:
    """Uses up a one-time link, ends the account's sessions and returns a new one's token."""
    link_holder(db, token)  # A dead link is refused before the costly hash.
    hashed = _hash(password)
    with db.write() as session:
        link = _link(session, token)
        if link.account_id is None:
            account = account_named(session, name) or add_account(session, name, organiser=True)
            account.organiser = True
        else:
            account = find_account(session, link.account_id)
        session.delete(link)
        return _replace_password(session, account, hashed)


def change_password(db: Database, actor: Actor, current: str, new: str, address: str) -> str:
    """Ends the account's sessions and returns a new one's token."""
    with db.write(incidental=True) as session:
        account = find_account(session, actor.account_id or 0)
        _count_guess(session, account.name, address)
    if not _matches(current, account.password_hash):
        raise Invalid("That is not your current password.", field="current")
    hashed = _hash(new)
    with db.write() as session:
        return _replace_password(session, find_account(session, account.id), hashed)


def _link(session: Session, token: str) -> Credential:
    link = session.exec(
        select(Credential).where(
            Credential.kind == "password",
            Credential.token_hash == hash_token(token),
            col(Credential.expires_at) > utc_now(),
        )
    ).first()
    if link is None or (link.account_id is None and has_organiser(session)):
        raise NotFound(
            "This link has been used, replaced or has expired. "
            "If you have chosen your password, sign in; otherwise ask for a new link."
        )
    return link


def _replace_password(session: Session, account: Account, hashed: str) -> str:
    account.password_hash = hashed
    session.exec(
        delete(Credential).where(
            col(Credential.account_id) == account.id, col(Credential.kind) != "api"
        )
    )
    return _open_session(session, account)


def _open_session(session: Session, account: Account) -> str:
    forget_guesses(session, account.name_key)
    session.exec(delete(Credential).where(col(Credential.expires_at) < utc_now()))
    return issue_token(session, "session", account_id=account.id, lifetime=SESSION_LIFETIME)


def _count_guess(session: Session, name: str, address: str) -> None:
    too_many = "Too many wrong passwords for this name."
    count_guess(session, name_key(name), address, GUESSES_FROM_ANYWHERE, too_many)


def _hash(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Invalid(
            f"Use between {SHORTEST_PASSWORD} and {LONGEST_PASSWORD} characters.", field="password"
        )
    with _hashing:
        return _argon2.hash(_encoded(password))


def _matches(password: str, stored: str | None) -> bool:
    """An unknown name takes as long to refuse as a wrong password."""
    with _hashing:
        return _argon2.verify(_encoded(password), stored or _decoy())


def _encoded(password: str) -> bytes:
    """The same bytes for é however a keyboard composes it."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


@cache
def _decoy() -> str:
    return _argon2.hash(secrets.token_bytes())
