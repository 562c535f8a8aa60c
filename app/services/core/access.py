"""Who is acting, and what is theirs."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlmodel import Session, select

from app.errors import Forbidden, Refusal, Unauthenticated
from app.rules.terms import Seat
from app.services.core.tokens import hash_token
from app.store.database import Database
from app.store.tables import Account, Credential, EventJudge, Game, Player, utc_now


@dataclass(frozen=True)
class Actor:
    name: str
    """As the log shows it."""
    organiser: bool = False
    account_id: int | None = None
    judge_of: frozenset[int] = frozenset()
    player_id: int | None = None

    @property
    def known(self) -> bool:
        return self.organiser or self.account_id is not None or self.player_id is not None

    def judges(self, event_id: int) -> bool:
        return self.organiser or event_id in self.judge_of

    def acts_for(self, event_id: int, player_id: int) -> bool:
        return self.player_id == player_id or self.judges(event_id)

    def seat_in(self, game: Game) -> Seat | None:
        if self.player_id == game.a_id:
            return "a"
        return "b" if self.player_id == game.b_id else None

    def refusal(self, message: str) -> Refusal:
        """401 for a stranger, 403 for somebody known."""
        return Forbidden(message) if self.known else Unauthenticated(message)

    def require_organiser(self) -> None:
        if not self.organiser:
            raise self.refusal("Only an organiser can do this.")

    def require_judge(self, event_id: int) -> None:
        if not self.judges(event_id):
            raise self.refusal("Only an organiser or a judge of this event can do this.")

    def require_player(self, event_id: int, player_id: int) -> None:
        if not self.acts_for(event_id, player_id):
            raise self.refusal("Only that player or a judge of this event can do this.")


PUBLIC = Actor("Public")
ADJUTANT = Actor("Adjutant", organiser=True)
"""For what happens by itself."""


def identify(db: Database, token: str, kinds: Collection[str] = ("api", "player")) -> Actor | None:
    """The holder of a token of one of these kinds; None if it is unknown, revoked or expired."""
    with db.read() as session:
        credential = session.exec(
            select(Credential).where(Credential.token_hash == hash_token(token))
        ).first()
        if credential is None or credential.kind not in kinds:
            return None
        if credential.expires_at and credential.expires_at <= utc_now():
            return None
        if credential.player_id is not None:
            return player_actor(session.get_one(Player, credential.player_id))
        if credential.account_id is not None:
            return account_actor(session, session.get_one(Account, credential.account_id))
        return Actor("Organiser (API)", organiser=True) if credential.kind == "api" else None


def player_actor(player: Player) -> Actor:
    return Actor(player.name, player_id=player.id)


def account_actor(session: Session, account: Account) -> Actor:
    events = session.exec(select(EventJudge.event_id).where(EventJudge.account_id == account.id))
    return Actor(account.name, account.organiser, account.id, frozenset(events))
