"""Organisers' and judges' accounts. Nobody is given a password: each gets a link to choose one."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session, col, delete, select

from app.errors import Code, Conflict, Invalid, NotFound
from app.rules.names import NAME_LIMIT
from app.rules.spelling import name_key, sort_key, tidy
from app.services.core.access import Actor
from app.services.core.lookup import row_by_id
from app.services.core.tokens import issue_token
from app.store.database import Database
from app.store.tables import Account, Credential, Event, EventJudge

LINK_LIFETIME = timedelta(days=7)


@dataclass(frozen=True)
class AccountView:
    id: int
    name: str
    organiser: bool
    has_password: bool
    judge_of: list[str]
    """The names of events."""


@dataclass(frozen=True)
class ApiTokenView:
    id: int
    created_at: datetime
    owner: str | None


def first_organiser_link(db: Database) -> str | None:
    """The path at which the first organiser signs up; None once there is one."""
    with db.write() as session:
        if has_organiser(session):
            return None
        return password_link(session, None)


def password_reset_link(db: Database, name: str) -> str:
    """For the command line. The old password works until the link is used."""
    with db.write() as session:
        account = account_named(session, name)
        if account is None:
            names = ", ".join(sorted(session.exec(select(Account.name)), key=sort_key))
            known = f"The accounts are: {names}." if names else "There are no accounts yet."
            raise NotFound(f"No account is called “{tidy(name)}”. {known}")
        return password_link(session, account)


def new_api_token(db: Database) -> str:
    """For the command line: an organiser's token that belongs to no account."""
    with db.write() as session:
        return issue_token(session, "api")


def list_accounts(db: Database, actor: Actor) -> list[AccountView]:
    """Every account for an organiser; a judge sees only his own."""
    with db.read() as session:
        everyone = account_views(session)
    return [each for each in everyone if actor.organiser or each.id == actor.account_id]


def invite_organiser(db: Database, actor: Actor, name: str) -> str:
    actor.require_organiser()
    with db.write() as session:
        return password_link(session, add_account(session, name, organiser=True))


def renew_link(db: Database, actor: Actor, account_id: int) -> tuple[str, str]:
    """The account's name, and a new link for choosing its password."""
    actor.require_organiser()
    with db.write() as session:
        account = find_account(session, account_id)
        return account.name, password_link(session, account)


def remove_account(db: Database, actor: Actor, account_id: int) -> str:
    """Its sessions, links and API tokens go with it."""
    actor.require_organiser()
    with db.write() as session:
        account = find_account(session, account_id)
        others = select(Account).where(
            Account.organiser, Account.id != account.id, col(Account.password_hash).is_not(None)
        )
        if account.id == actor.account_id or not session.exec(others).first():
            raise Conflict("Only another organiser can remove this account.", code=Code.OWN_ACCOUNT)
        session.delete(account)
        return account.name


def issue_api_token(db: Database, actor: Actor) -> str:
    actor.require_organiser()
    with db.write() as session:
        return issue_token(session, "api", account_id=actor.account_id)


def list_api_tokens(db: Database, actor: Actor) -> list[ApiTokenView]:
    actor.require_organiser()
    with db.read() as session:
        rows = session.exec(
            select(Credential, Account.name)
            .outerjoin(Account)
            .where(Credential.kind == "api")
            .order_by(col(Credential.id))
        )
        return [ApiTokenView(token.id, token.created_at, owner) for token, owner in rows]


def revoke_api_token(db: Database, actor: Actor, token_id: int) -> None:
    actor.require_organiser()
    with db.write() as session:
        token = row_by_id(session, Credential, token_id)
        if token is None or token.kind != "api":
            raise NotFound("That token has already been revoked.")
        session.delete(token)


def has_organiser(session: Session) -> bool:
    query = select(Account.id).where(Account.organiser, col(Account.password_hash).is_not(None))
    return session.exec(query).first() is not None


def account_named(session: Session, name: str) -> Account | None:
    return session.exec(select(Account).where(Account.name_key == name_key(name))).first()


def find_account(session: Session, account_id: int) -> Account:
    account = row_by_id(session, Account, account_id)
    if account is None:
        raise NotFound("That account no longer exists.")
    return account


def add_account(session: Session, name: str, *, organiser: bool) -> Account:
    name = tidy(name)
    if not 0 < len(name) <= NAME_LIMIT:
        raise Invalid(f"Enter a name of up to {NAME_LIMIT} characters.", field="name")
    if taken := account_named(session, name):
        raise Conflict(
            f"There is already an account called {taken.name}.", field="name", code=Code.NAME_TAKEN
        )
    account = Account(name=name, name_key=name_key(name), organiser=organiser)
    session.add(account)
    session.flush()
    return account


def password_link(session: Session, account: Account | None) -> str:
    """A new one-time link, which replaces any earlier one. No account means the first organiser."""
    account_id = account.id if account else None
    session.exec(
        delete(Credential).where(
            col(Credential.kind) == "password", col(Credential.account_id) == account_id
        )
    )
    token = issue_token(session, "password", account_id=account_id, lifetime=LINK_LIFETIME)
    return f"/password/{token}"


def account_views(session: Session, event_id: int | None = None) -> list[AccountView]:
    """All accounts by name, or the judges of one event."""
    duties = session.exec(select(EventJudge.account_id, Event.id, Event.name).join(Event)).all()
    judges = {account_id for account_id, event, _ in duties if event == event_id}
    return [
        AccountView(
            account.id,
            account.name,
            account.organiser,
            account.password_hash is not None,
            [name for account_id, _, name in duties if account_id == account.id],
        )
        for account in sorted(session.exec(select(Account)), key=lambda each: sort_key(each.name))
        if event_id is None or account.id in judges
    ]
