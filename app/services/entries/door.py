"""The door: a player whose link is for another server claims his entry with his door code."""

import hmac

from pydantic import BaseModel, ConfigDict, Field
from sqlmodel import select

from app.errors import Forbidden
from app.rules.event import LogAction, PlayerStatus
from app.rules.event.door_codes import as_meant
from app.rules.names import Name
from app.rules.spelling import name_key
from app.services.accounts.guesses import count_guess, forget_guesses
from app.services.core.access import PUBLIC, player_actor
from app.services.core.change import change
from app.services.core.lookup import find_event, find_player
from app.services.core.tokens import issue_token
from app.services.entries.places import record_check_in
from app.services.entries.players import Registration
from app.services.entries.shares import check_share_of_log
from app.store.database import Database
from app.store.tables import Player

GUESSES_FROM_ANYWHERE = 20


class Claim(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name
    door_code: str = Field(min_length=1, max_length=40, description="Case and spaces do not count.")


def claim_entry(db: Database, slug: str, claim: Claim, visitor: str) -> Registration:
    """He is checked in, and gets a further private link."""
    with db.write(incidental=True) as session:
        event = find_event(session, slug)
        named = select(Player).filter_by(event_id=event.id, name_key=name_key(claim.name))
        if (claimed := session.exec(named).first()) is None:
            raise Forbidden(f"Nobody is entered as {claim.name}.", field="name")
        guesses = f"door {claimed.id}"  # No account's key has a space.
        too_many = "Too many wrong codes for this name. A judge can print your card at once."
        count_guess(session, guesses, visitor, GUESSES_FROM_ANYWHERE, too_many)
    with change(db, PUBLIC, slug, anyone=True) as current:
        player = find_player(current.session, current.event, claimed.id)
        if not hmac.compare_digest(as_meant(claim.door_code).encode(), player.door_code.encode()):
            raise Forbidden(
                f"That is not the door code of {player.name}. A judge can tell you yours.",
                field="door_code",
            )
        current.require_here()
        check_share_of_log(current, player)
        forget_guesses(current.session, guesses)
        current.actor = player_actor(player)
        summary = f"{player.name} got a link with the door code"
        current.log(LogAction.PLAYER_CLAIM, summary, player_id=player.id)
        if player.status != PlayerStatus.DROPPED:
            record_check_in(current, player, present=True)
        return Registration(player, issue_token(current.session, "player", player_id=player.id))
