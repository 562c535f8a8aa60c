"""A round with its players' names and without its terrain, for displays and webhooks."""

from datetime import date

from pydantic import BaseModel, Field

from app.rules.event import GameStatus
from app.rules.terms import Seat, Side
from app.services.core.records import winning_seat
from app.services.core.state import EventState
from app.store.tables import Game, Player, Round


class NamedPlayer(BaseModel):
    id: int
    name: str
    club: str | None


class SeatedPlayer(NamedPlayer):
    side: Side | None = Field(description="Null until sides are set.")
    points: int | None = Field(description="Null until the result is final.")


class Pairing(BaseModel):
    id: int = Field(description="The game's.")
    table: int = Field(description="A league has no tables, so there it only numbers the games.")
    a: SeatedPlayer
    b: SeatedPlayer
    status: GameStatus
    winner: Seat | None


class Pairings(BaseModel):
    number: int
    title: str
    final: bool
    last_day: date | None = Field(description="Only in a league (L1).")
    games: list[Pairing]
    bye: NamedPlayer | None = Field(description="In a round robin, who sits out (P11).")


def named(player: Player) -> NamedPlayer:
    return NamedPlayer(id=player.id, name=player.name, club=player.club)


def pairing_of(state: EventState, round_: Round, game: Game) -> Pairing:
    awards = state.awards(round_, game)
    a, b = (
        SeatedPlayer(
            **dict(named(player)),
            side=game.sides.get(seat),
            points=awards[seat].points if awards else None,
        )
        for seat, player in state.seats(game).items()
    )
    winner = winning_seat(awards)
    return Pairing(id=game.id, table=game.table, a=a, b=b, status=game.status, winner=winner)


def pairings_of(state: EventState, round_: Round) -> Pairings:
    return Pairings(
        number=round_.number,
        title=round_.title,
        final=round_.final,
        last_day=round_.last_day,
        games=[pairing_of(state, round_, game) for game in state.games[round_.number]],
        bye=named(state.players[round_.bye_id]) if round_.bye_id else None,
    )
