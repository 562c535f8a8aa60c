"""Players' private links."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete
from sqlmodel import col, select

from app.errors import NotFound
from app.rules.event import LogAction, PlayerStatus
from app.services.core.access import PUBLIC, Actor, player_actor
from app.services.core.change import change
from app.services.core.lookup import find_player
from app.services.core.reading import shared_state
from app.services.core.state import EventState
from app.services.core.tokens import hash_token, issue_token
from app.store.database import Database
from app.store.tables import Credential, Event, Player
from app.store.tables.players import new_door_code


def open_link(db: Database, token: str) -> tuple[Actor, Player, EventState]:
    """The player whose private link this is, and his event."""
    query = select(Event, Player.id).where(
        Credential.token_hash == hash_token(token),
        Credential.kind == "player",
        Player.id == Credential.player_id,
        Event.id == Player.event_id,
    )
    with db.read() as session:
        if (found := session.exec(query).first()) is None:
            raise NotFound(
                "This private link does not work. It may have been replaced, or its entry "
                "removed. Ask a judge. A friendly game is deleted after a time."
            )
        event, player_id = found
        state = shared_state(db, session, PUBLIC, event)
    player = state.players[player_id]
    return player_actor(player), player, state


@dataclass(frozen=True)
class LinkedEntry:
    token: str
    player_id: int
    name: str
    status: PlayerStatus
    slug: str
    event_name: str


def linked_entries(db: Database, tokens: Sequence[str]) -> list[LinkedEntry]:
    """The entries that these links still open, in their order, each with the first that does."""
    if not tokens:
        return []
    by_hash = {hash_token(token): token for token in tokens}
    query = select(Credential.token_hash, Player, Event.slug, Event.name).where(
        col(Credential.token_hash).in_(by_hash),
        Credential.kind == "player",
        Player.id == Credential.player_id,
        Event.id == Player.event_id,
        ~col(Event.friendly),
    )
    with db.read() as session:
        working = {
            hashed: LinkedEntry(by_hash[hashed], player.id, player.name, player.status, slug, name)
            for hashed, player, slug, name in session.exec(query)
        }
    entries: dict[int, LinkedEntry] = {}
    for entry in (working[hashed] for hashed in by_hash if hashed in working):
        entries.setdefault(entry.player_id, entry)
    return list(entries.values())


def reissue_link(db: Database, actor: Actor, slug: str, player_id: int) -> str:
    """A new token for the player. Earlier ones stop working, as does the door code they showed.

    While the event is away the code stays, since the hall's copy would not know a new one.
    """
    with change(db, actor, slug) as current:
        player = find_player(current.session, current.event, player_id)
        current.session.exec(delete(Credential).where(col(Credential.player_id) == player.id))
        if not current.event.away:
            player.door_code = new_door_code()
        current.log(
            LogAction.PLAYER_LINK,
            f"Replaced the link of {player.name}",
            player_id=player.id,
            after={"code_kept": True} if current.event.away else None,
        )
        return issue_token(current.session, "player", player_id=player.id)


def issue_card_links(
    db: Database, actor: Actor, slug: str, address: str, player_id: int | None = None
) -> list[tuple[Player, str]]:
    """A further token for one player's card, or for everyone's who has not dropped.

    Only hashes are stored, so a card cannot show the link that a player already has. Both work.
    """
    with change(db, actor, slug) as current:
        session, event = current.session, current.event
        after = {"address": address}
        if player_id is None:
            entered = select(Player).where(
                Player.event_id == event.id, Player.status != PlayerStatus.DROPPED
            )
            players = list(session.exec(entered))
            current.log(LogAction.PLAYER_CARDS, "Made every player's card", after=after)
        else:
            players = [find_player(session, event, player_id)]
            summary = f"Made a card for {players[0].name}"
            current.log(LogAction.PLAYER_CARDS, summary, after=after, player_id=player_id)
        return [(player, issue_token(session, "player", player_id=player.id)) for player in players]
