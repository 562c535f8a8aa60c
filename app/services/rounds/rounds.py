"""Pair a round, publish it, or withdraw it."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import date
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator
from sqlalchemy import insert
from sqlmodel import col, select

from app.errors import Code, Conflict, Invalid, Problem
from app.rules.event import LogAction, PlayerStatus
from app.rules.event.league import LastDay
from app.rules.names import Reason
from app.rules.spelling import sort_key
from app.rules.words import counted, listed
from app.services.core import marks
from app.services.core.access import Actor
from app.services.core.change import Change, change
from app.services.core.loading import load_state
from app.services.core.lookup import find_round
from app.services.core.state import EventState
from app.services.entries.readiness import ListStatus, Shortfall, find_shortfalls, list_status
from app.services.rounds.drawing import Draw, draw_final, draw_round
from app.services.rounds.last_days import usual_last_day
from app.services.rounds.opening import declared_sides, is_forfeit, open_games
from app.services.rounds.placing import place_games
from app.store.database import Database
from app.store.tables import Game, Player, Round


class NewRound(BaseModel):
    model_config = ConfigDict(extra="forbid")

    number: int = Field(strict=True, description="The final is number `rounds + 1`.")
    draft: bool = Field(False, description="Hold the round back for review.")
    again: bool = Field(False, description="Replace this round, if it has no results.")
    finalists: list[int] | None = Field(
        None, min_length=2, max_length=2, description="Other finalists than the top two (P6)."
    )
    reason: Reason | None = Field(None, description="Why those finalists.")
    last_day: LastDay | None = Field(
        None, description="In a league (L1). Absent: four weeks after today or the last round's."
    )

    @model_validator(mode="after")
    def _explained(self) -> Self:
        if self.finalists and not self.reason:
            raise ValueError("Give the reason for naming these finalists (P6)")
        return self


def pair(db: Database, actor: Actor, slug: str, new: NewRound, seen: str | None = None) -> Round:
    with change(db, actor, slug) as current:
        session = current.session
        replaced = _withdraw(current, new.number, seen) if new.again else None
        state = load_state(session, current.event)
        if refusal := why_not_pair(state, new.number):
            raise refusal
        round_ = Round(
            event_id=current.event.id,
            number=new.number,
            final=new.number > state.settings.rounds,
            published=not new.draft,
            last_day=_last_day(state, new.last_day or (replaced.last_day if replaced else None)),
        )
        draw = _draw(state, round_, new)
        round_.bye_id, round_.note = draw.bye, draw.note
        _refuse_unready(current, state, to_be_seated(state, new.number, new.finalists))

        db.snapshots.begin(f"{slug} round {new.number}")
        if state.settings.rounds != current.settings.rounds:  # The field has settled it (P11).
            current.event.settings = state.settings.model_dump(mode="json")
        session.add(round_)
        session.flush()
        tables = place_games(state, new.number, list(draw.games))
        # One statement for the round: rows added through the session are inserted one by one.
        rows = [
            {"table": table, "a_id": a, "b_id": b, "reason": reason}
            | {"declared": declared_sides(state, a, b)}
            for table, ((a, b), reason) in sorted(zip(tables, draw.games.items(), strict=True))
        ]
        shared = {"event_id": round_.event_id, "round_id": round_.id, "last_day": round_.last_day}
        session.connection().execute(insert(Game).values(shared), rows)

        verb = "drafted" if new.draft else "paired"
        named = f", with named finalists: {new.reason}" if new.finalists else ""
        current.log(
            LogAction.ROUND_PAIR,
            f"{round_.in_a_sentence} {verb}{named}",
            after=_as_logged(state, round_, draw.games),
        )
        if state.settings.declared or state.settings.round_robin:
            games = select(Game).filter_by(round_id=round_.id).order_by(col(Game.table))
            open_games(current, state, round_, session.exec(games).all())
    return round_


def _draw(state: EventState, round_: Round, new: NewRound) -> Draw:
    if round_.final:
        return draw_final(state, new.finalists, new.reason)
    if new.finalists:
        raise Invalid(f"{round_.in_a_sentence} is not the final, so it has no finalists.")
    return draw_round(state, round_.number)


def _last_day(state: EventState, named: date | None) -> date | None:
    if state.settings.league:
        return named or usual_last_day(state)
    if named:
        raise Invalid("Only a league's round has a last day.", field="last_day")
    return None


def why_not_pair(state: EventState, number: int) -> Conflict | None:
    """What stops this round from being paired now, apart from players who are not ready."""
    following = len(state.rounds) + 1
    if 1 <= number < following:
        return Conflict(
            f"{state.rounds[number - 1].in_a_sentence} is already paired.", code=Code.ROUND_PAIRED
        )
    if state.draft:
        return Conflict(
            f"{state.draft.in_a_sentence} is still a draft. Publish or withdraw it first.",
            code=Code.ROUND_IS_DRAFT,
        )
    if following > state.settings.last_round:
        return Conflict("Every round of this event has been paired.", code=Code.ROUND_PAIRED)
    if number != following:
        return Conflict(
            f"The next round to pair is number {following}, not {number}.", code=Code.WRONG_ROUND
        )
    final = number > state.settings.rounds
    if refusal := _unfinished_games(state, final=final):
        return refusal
    present = len(state.active if final else state.to_pair(number))
    return _too_few(state, present) if present < 2 and not _has_fixtures(state, number) else None


def _has_fixtures(state: EventState, number: int) -> bool:
    """Whether round 1 has settled this round's games, whoever has left since (P11)."""
    return state.settings.round_robin and 1 < number <= state.settings.rounds


def to_be_seated(
    state: EventState, number: int, finalists: Iterable[int] | None = None
) -> set[int]:
    """Whom pairing this round would give a game or the bye."""
    if number > state.settings.rounds:
        return set(finalists or state.standings.finalists or ())
    seated = {player.id for player in state.to_pair(number)}
    return seated | {state.stand_by.id} if state.stand_by and len(seated) % 2 else seated


def in_the_way(shortfalls: Iterable[Shortfall], seated: Collection[int]) -> list[Shortfall]:
    """What must be mended before these players can be paired, or their draft published."""
    return [each for each in shortfalls if each.blocks and each.player.id in seated]


def without_latest_round(state: EventState) -> EventState:
    """The event as it would stand if its latest round were withdrawn."""
    return replace(state, rounds=state.rounds[:-1], before_pairing=len(state.rounds) == 1)


def may_pair_again(state: EventState, round_: Round, lists: ListStatus) -> bool:
    """Whether `pair` would replace this round."""
    if why_not_withdraw(state, round_):
        return False
    before = without_latest_round(state)
    return not (
        why_not_pair(before, round_.number)
        or in_the_way(find_shortfalls(before, lists), to_be_seated(before, round_.number))
    )


def _too_few(state: EventState, present: int) -> Conflict:
    message = f"A round needs two players, and this event has {present}."
    if away := [p for p in state.active if state.sits_out(p, len(state.rounds) + 1)]:
        message += f" Sitting it out: {_names(away)}. Each one's page can bring him back."
    elif state.rounds:
        played = counted(len(state.rounds), "round")
        message += f" To end it as it stands, change its settings to {played} and no final."
    return Conflict(message, code=Code.TOO_FEW_PLAYERS)


def publish(db: Database, actor: Actor, slug: str, number: int, seen: str | None = None) -> Round:
    with change(db, actor, slug) as current:
        round_ = find_round(current.session, actor, current.event, number)
        if round_.published:
            return round_
        state = load_state(current.session, current.event)
        marks.check_seen(seen, marks.pairing(state, round_), "the draft")
        if refusal := why_not_publish(state, round_):
            raise refusal
        _refuse_unready(current, state, state.seated(round_))
        round_.published = True
        current.log(LogAction.ROUND_PUBLISH, f"{round_.in_a_sentence} published")
        open_games(current, state, round_, state.games[number])
    return round_


def why_not_publish(state: EventState, draft: Round) -> Conflict | None:
    """A draft goes stale when somebody comes, goes or changes sides after it was made."""
    seated, number = state.seated(draft), draft.number
    drafted = [player for player in state.players.values() if player.id in seated]
    present = [] if draft.final else state.to_pair(number)
    left = [player for player in drafted if player.status != PlayerStatus.ACTIVE]
    gone = [] if _has_fixtures(state, number) else left
    away = [] if draft.final else [p for p in drafted if state.sits_out(p, number)]
    changed = [
        g for g in state.games[number] if g.declared != declared_sides(state, g.a_id, g.b_id)
    ]
    for players, fault in (
        (gone, "seats {}, who dropped"),
        (away, "seats {}, who will sit it out"),
        ([player for player in present if player.id not in seated], "leaves out {}"),
        ([p for game in changed for p in state.seats(game).values()], "has old sides for {}"),
    ):
        if players:
            message = f"The draft {fault.format(_names(players))}. Pair the round again."
            return Conflict(message, code=Code.DRAFT_OUTDATED)
    return _unfinished_games(state, final=draft.final)


def withdraw(db: Database, actor: Actor, slug: str, number: int, seen: str | None = None) -> None:
    with change(db, actor, slug) as current:
        _withdraw(current, number, seen)


def why_not_withdraw(state: EventState, round_: Round) -> Conflict | None:
    if round_.number != len(state.rounds):
        return Conflict("Only the latest round can be withdrawn.", code=Code.WRONG_ROUND)
    if played := [g for g in state.games[round_.number] if g.result and not is_forfeit(state, g)]:
        return Conflict(
            f"{round_.in_a_sentence} has a result {_tables(played)}.", code=Code.HAS_RESULT
        )
    return None


def _withdraw(current: Change, number: int, seen: str | None) -> Round:
    round_ = find_round(current.session, current.actor, current.event, number)
    state = load_state(current.session, current.event)
    if refusal := why_not_withdraw(state, round_):
        raise refusal
    what = f"round {number}, which is {'published' if round_.published else 'a draft'},"
    marks.check_seen(seen, marks.pairing(state, round_), what)
    games = [(game.a_id, game.b_id) for game in state.games[number]]
    current.log(
        LogAction.ROUND_WITHDRAW,
        f"{round_.in_a_sentence} withdrawn",
        before=_as_logged(state, round_, games),
    )
    current.session.delete(round_)
    current.session.flush()
    return round_


def _refuse_unready(current: Change, state: EventState, seated: Collection[int]) -> None:
    shortfalls = find_shortfalls(state, list_status(current.session, state))
    if blocking := in_the_way(shortfalls, seated):
        players = {each.player.id: each.player for each in blocking}
        causes = ", ".join(dict.fromkeys(each.what for each in blocking))
        raise Conflict(
            f"Not ready to be paired ({causes}): {_names(players.values())}.",
            [Problem(x.rule, f"{x.player.name}: {x.what}.") for x in blocking if x.rule],
            code=Code.PLAYERS_NOT_READY,
        )


def _unfinished_games(state: EventState, *, final: bool) -> Conflict | None:
    """In a league they hold up only the final (L2)."""
    if not (unfinished := state.unfinished) or (state.settings.league and not final):
        return None
    round_ = unfinished[0][0]
    games = [game for each, game in unfinished if each is round_]
    message = f"{round_.in_a_sentence} has no final result {_tables(games)}."
    return Conflict(
        message,
        [Problem("L2" if state.settings.league else "P7", message)],
        code=Code.ROUND_UNFINISHED,
    )


def _as_logged(
    state: EventState, round_: Round, games: Iterable[tuple[int, int]]
) -> dict[str, object]:
    return {
        "games": [f"{state.players[a].name} v {state.players[b].name}" for a, b in games],
        "bye": state.players[round_.bye_id].name if round_.bye_id else None,
    }


def _names(players: Iterable[Player]) -> str:
    return listed(sorted((player.name for player in players), key=sort_key))


def _tables(games: list[Game]) -> str:
    where = "in game" if games[0].last_day else "on table"
    return f"{where}{'s' if len(games) > 1 else ''} {listed([str(game.table) for game in games])}"
