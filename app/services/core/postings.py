"""What a write has to tell the event's webhooks. It is saved in that write's transaction.

Like its concerns, it is worked out from the rows changed, so no write can forget to say.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlmodel import Session, col, select

from app.rules.event import GameStatus
from app.services.core.concerns import Touched
from app.services.core.loading import load_state
from app.services.core.pairings import named, pairing_of, pairings_of
from app.services.core.state import EventState
from app.store.tables import Announcement, Delivery, Event, Game, Round, Webhook
from app.store.tables.base import Document
from app.store.tables.hooks import MessageType

_PLACES_TOLD = 3


@dataclass(frozen=True)
class Message:
    type: MessageType
    subject: str
    data: Document
    about: int | None = None


def post(session: Session, event: Event, hook: Webhook, message: Message) -> None:
    session.add(
        Delivery(
            webhook_id=hook.id,
            type=message.type,
            subject=message.subject,
            data={"event": {"slug": event.slug, "name": event.name}, **message.data},
            about=message.about,
        )
    )


def post_messages(session: Session, event: Event, touched: Sequence[Touched] = ()) -> None:
    query = select(Webhook).where(Webhook.event_id == event.id, ~col(Webhook.stopped))
    if not (hooks := session.exec(query).all()):
        return
    state = load_state(session, event).without_draft
    messages = list(_news(state, touched))
    champion = None if state.unfinished else state.champion
    for hook in hooks:
        for message in messages:
            post(session, event, hook, message)
        if champion and hook.champion_told != champion.id:
            hook.champion_told = champion.id
            post(session, event, hook, _finished(state))


def _news(state: EventState, touched: Sequence[Touched]) -> Iterator[Message]:
    """Of rows that still stand, and that are new or have had these columns changed."""

    def changed(table: type, *columns: str) -> set[int]:
        own = (each for each in touched if isinstance(each.row, table))
        fresh = (each for each in own if each.earlier is None or {*columns} & {*each.earlier})
        return {vars(each.row)["id"] for each in fresh}

    rounds, games = changed(Round, "published"), changed(Game, "status", "result")
    for round_ in state.published:
        title = round_.title
        if round_.id in rounds:
            data = {"round": pairings_of(state, round_).model_dump(mode="json")}
            yield Message(MessageType.ROUND_PUBLISHED, title, data, round_.id)
        for game in state.games[round_.number]:
            if game.id in games and game.status == GameStatus.FINAL:
                data = {
                    "round": {"number": round_.number, "title": title},
                    "game": pairing_of(state, round_, game).model_dump(mode="json"),
                }
                yield Message(MessageType.RESULT_FINAL, f"{title}, {game.place}", data, round_.id)
    announced = changed(Announcement)
    for each in (each for each in state.announcements if each.id in announced):
        data = {"announcement": each.model_dump(mode="json", include={"id", "text", "ends_at"})}
        yield Message(MessageType.ANNOUNCEMENT, "An announcement", data, each.id)


def _finished(state: EventState) -> Message:
    places = [
        {"rank": row.rank, **dict(named(state.players[row.player.id])), "points": row.points}
        for row in state.standings.rows[:_PLACES_TOLD]
    ]
    data = {"champion": places[0], "places": places}
    return Message(MessageType.EVENT_FINISHED, "The champion", data)
