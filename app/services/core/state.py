"""An event as it stands: its players, rounds and games, and what follows from them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, Literal

from app.errors import NotFound
from app.rules.event import EventSettings, GameStatus, PlayerStatus
from app.rules.event.declared import bound_side
from app.rules.spelling import sort_key
from app.rules.swiss import (
    Award,
    GameRecord,
    PlayerRecord,
    RoundRecord,
    Standing,
    Standings,
    standings,
)
from app.rules.swiss.clubs import ClubStanding, club_standings
from app.rules.terms import Seat, Side
from app.services.core.announcements import shown, still_up
from app.services.core.records import awards_by_seat, game_record
from app.store.tables import (
    Adjustment,
    Announcement,
    Event,
    Game,
    JudgeCall,
    Player,
    Prize,
    Round,
    utc_now,
)

Phase = Literal["registration", "playing", "finished"]


@dataclass(frozen=True, eq=False)
class EventState:
    """States that were read are shared between requests, so their rows are frozen."""

    event: Event
    settings: EventSettings
    players: dict[int, Player]
    """In order of entry."""
    rounds: list[Round]
    """A draft is among them only for a judge."""
    games: dict[int, list[Game]]
    """By round number, in order of table."""
    adjustments: list[Adjustment]
    calls: dict[int, JudgeCall]
    """Open calls for a judge, by player, oldest first. Each is private to him and the judges."""
    before_pairing: bool
    """Round 1 is not paired, even as a draft, so players can still change their entries."""
    pack_id: str
    pack_version: int
    draft_outdated: bool
    """Whether a result or a player's points have changed since the draft was made."""
    left_early: frozenset[int]
    """Those who gave up their place before round 1."""
    people: dict[int, int]
    """Each entry's person (R1)."""
    prizes: list[Prize]
    """Never present these: they hold the votes. `services/prizes` says what may be seen."""
    announcements: list[Announcement]
    """Newest first."""

    @cached_property
    def by_name(self) -> list[Player]:
        """Every entry, in the order in which people look for one."""
        return sorted(self.players.values(), key=lambda player: sort_key(player.name))

    @property
    def clubs(self) -> list[str]:
        return sorted(dict.fromkeys(p.club for p in self.players.values() if p.club), key=sort_key)

    @cached_property
    def ranked(self) -> list[Player]:
        """Those who count as the event's players, on every page and in the standings."""
        return [
            p
            for p in self.players.values()
            if p.had_place and not p.stand_by and p.id not in self.left_early
        ]

    @cached_property
    def standings(self) -> Standings:
        return self.standings_before(self.settings.last_round + 1)

    def standings_before(self, number: int) -> Standings:
        adjusted: defaultdict[int, int] = defaultdict(int)
        for adjustment in self.adjustments:
            adjusted[adjustment.player_id] += adjustment.points
        # A draft can still seat somebody who has left, and is explained with him in it.
        drafted = self.seated(self.draft) if self.draft and self.draft.number == number else set()
        return standings(
            [
                PlayerRecord(
                    p.id,
                    p.name,
                    p.club,
                    p.status != PlayerStatus.ACTIVE,
                    adjusted[p.id],
                    p.number,
                    self.bound_side(p),
                )
                for p in self.ranked + [self.players[id_] for id_ in drafted & self.left_early]
            ],
            [record for record in self._round_records if record.number < number],
            seed=self.event.seed,
            planned_rounds=self.settings.rounds,
            final=self.settings.final,
            bye_points=self.settings.bye_points,
            ranking=self.settings.ranking,
        )

    def bound_side(self, player: Player) -> Side | None:
        return bound_side(self.settings.declaration(player.side))

    def to_pair(self, number: int) -> list[Player]:
        """The active players who do not sit this round out (L5)."""
        return [player for player in self.active if not self.sits_out(player, number)]

    def sits_out(self, player: Player, number: int) -> bool:
        return number in player.sits_out and self.settings.league and not self.settings.round_robin

    @property
    def published(self) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.published]

    @property
    def current_round(self) -> Round | None:
        """The latest published round."""
        return next(reversed(self.published), None)

    def published_round(self, number: int) -> Round:
        if not 0 < number <= len(self.published):
            raise NotFound(f"Round {number} has not been paired.")
        return self.published[number - 1]

    @property
    def rounds_in_play(self) -> list[Round]:
        """The latest published round or, in a league, all of them."""
        return self.published if self.settings.league else self.published[-1:]

    def unfinished_games(self, player_id: int) -> list[Game]:
        """Most pressing first."""
        own = (self.games_by_player[round_.number].get(player_id) for round_ in self.rounds_in_play)
        games = [game for game in own if game and game.status != GameStatus.FINAL]
        return sorted(games, key=lambda game: game.last_day or date.min)

    def round_of(self, game: Game) -> Round:
        return next(round_ for round_ in self.rounds if round_.id == game.round_id)

    def is_past(self, dated: Round | Game) -> bool:
        """Whether it has a last day, which is over."""
        return dated.last_day is not None and dated.last_day < self.today

    def is_overdue(self, game: Game) -> bool:
        """Its last day has gone, and nobody has reported it (L3)."""
        return self.is_past(game) and not game.result

    @property
    def today(self) -> date:
        return self.settings.today(utc_now())

    @property
    def is_days_away(self) -> bool:
        """Whether it starts on a later day than today."""
        start = self.settings.starts_at
        return start is not None and self.settings.today(start) > self.today

    @property
    def draft(self) -> Round | None:
        return next((round_ for round_ in self.rounds if not round_.published), None)

    @property
    def champion(self) -> Player | None:
        return self.players.get(self.standings.champion or 0)

    @property
    def phase(self) -> Phase:
        if not self.published:
            return "registration"
        return "finished" if self.champion else "playing"

    @property
    def active(self) -> list[Player]:
        """The players to be paired: neither waiting, dropped nor the stand-by."""
        return [
            p for p in self.players.values() if p.status == PlayerStatus.ACTIVE and not p.stand_by
        ]

    @property
    def waiting(self) -> list[Player]:
        return [p for p in self.players.values() if p.status == PlayerStatus.WAITING]

    @property
    def absent(self) -> list[Player]:
        """Those who have neither checked in nor dropped. The stand-by need not check in."""
        return [
            p
            for p in self.players.values()
            if p.status != PlayerStatus.DROPPED and not (p.checked_in or p.stand_by)
        ]

    @property
    def stand_by(self) -> Player | None:
        return next(
            (p for p in self.players.values() if p.stand_by and p.status == PlayerStatus.ACTIVE),
            None,
        )

    @property
    def deadline_passed(self) -> bool:
        return self.settings.deadline_passed(utc_now())

    @property
    def registration_open(self) -> bool:
        """Whether the public may register."""
        return self.may_yet_register and self.settings.registration(utc_now()) == "open"

    @property
    def registration_to_come(self) -> bool:
        return self.may_yet_register and self.settings.registration(utc_now()) == "early"

    @property
    def may_yet_register(self) -> bool:
        return self.entries_open and not self.event.away

    @property
    def still_up(self) -> list[Announcement]:
        return still_up(self.announcements, utc_now())

    @property
    def announced(self) -> list[Announcement]:
        return shown(self.announcements, utc_now())

    @property
    def at_the_door(self) -> bool:
        """Whether the event's QR code should lead to the door, since links have not travelled."""
        return self.event.imported and bool(self.players) and not self.champion

    @property
    def entries_open(self) -> bool:
        """Whether players may still change their entries, as in a league they can (L5)."""
        if self.before_pairing or not self.settings.league:
            return self.before_pairing
        return not (self.champion or any(round_.final for round_ in self.published))

    @property
    def lists_open(self) -> bool:
        """Whether players may still change their own lists."""
        return self.entries_open and not self.deadline_passed

    @property
    def lists_public(self) -> bool:
        return self.settings.shows_lists(utc_now(), begun=bool(self.published))

    @property
    def unfinished(self) -> list[tuple[Round, Game]]:
        """Published games with no final result."""
        return [(r, game) for r in self.published for game in self.open_games[r.number]]

    def player(self, player_id: int) -> Player:
        if player_id not in self.players:
            raise NotFound(f"{self.event.name} has no player {player_id}.")
        return self.players[player_id]

    def game_of(self, player_id: int, round_: Round) -> Game | None:
        return next((g for g in self.games[round_.number] if player_id in (g.a_id, g.b_id)), None)

    def seats(self, game: Game) -> dict[Seat, Player]:
        return {"a": self.players[game.a_id], "b": self.players[game.b_id]}

    def seated(self, round_: Round) -> set[int]:
        """Everybody with a game or the bye."""
        playing = {id_ for game in self.games[round_.number] for id_ in (game.a_id, game.b_id)}
        return playing | ({round_.bye_id} if round_.bye_id else set())

    def awards(self, round_: Round, game: Game) -> dict[Seat, Award] | None:
        """What a game is worth to each seat, once its result is final."""
        if game.status != GameStatus.FINAL:
            return None
        record = self.game_records[game.id]
        walkover = record.no_show or record.conceded
        bye = self.standings.bye_values.get(round_.number, 0) if walkover else 0
        return awards_by_seat(record, bye)

    @cached_property
    def without_draft(self) -> "EventState":
        if self.draft is None:
            return self
        games = {round_.number: self.games[round_.number] for round_ in self.published}
        return replace(self, rounds=self.published, games=games, draft_outdated=False)

    def with_games(self, event: Event, changed: dict[int, Game]) -> "EventState":
        """The next state, if only these games differ. It keeps what is already worked out."""
        games = {n: [changed.get(game.id, game) for game in old] for n, old in self.games.items()}
        state = replace(self, event=event, games=games)
        known, carried = vars(self), vars(state)
        if "game_records" in known:
            records = {id_: state._record(game) for id_, game in changed.items()}
            carried["game_records"] = self.game_records | records
            same = all(record == self.game_records[id_] for id_, record in records.items())
            if same and "standings" in known:
                carried["standings"] = self.standings
        return state

    def bye_award(self, round_: Round) -> Award | None:
        """Sitting out a round of a round robin is not a bye, and is worth nothing (P11)."""
        if self.settings.round_robin:
            return None
        return Award(self.standings.bye_values.get(round_.number, 0), "win", "bye")

    def is_provisional(self, round_: Round, award: Award) -> bool:
        """Whether the round's open games can still change these points (P3)."""
        follows_mean = self.settings.bye_points is None and not round_.final
        return follows_mean and award.follows_bye and bool(self.open_games[round_.number])

    # A hall of phones reads these, so each is worked out once. A write that moves players must not.

    @cached_property
    def games_by_player(self) -> dict[int, dict[int, Game]]:
        """By round number, then by player id."""
        return {
            number: {id_: game for game in games for id_ in (game.a_id, game.b_id)}
            for number, games in self.games.items()
        }

    @cached_property
    def rows_by_player(self) -> dict[int, Standing]:
        return {row.player.id: row for row in self.standings.rows}

    @cached_property
    def club_standings(self) -> list[ClubStanding]:
        return club_standings(self.standings.rows)

    @cached_property
    def worked_out(self) -> dict[str, Any]:
        """For what a higher layer derives from this state alone, and a whole hall asks for."""
        return {}

    @cached_property
    def places_in_line(self) -> dict[int, int]:
        """Where each waiting player stands on the waiting list, from 1."""
        return {player.id: place for place, player in enumerate(self.waiting, 1)}

    @cached_property
    def open_games(self) -> dict[int, list[Game]]:
        """The games with no final result, by round number."""
        return {
            number: [game for game in games if game.status != GameStatus.FINAL]
            for number, games in self.games.items()
        }

    @cached_property
    def game_records(self) -> dict[int, GameRecord]:
        return {g.id: self._record(g) for r in self.published for g in self.games[r.number]}

    @cached_property
    def _round_records(self) -> list[RoundRecord]:
        return [
            RoundRecord(
                r.number,
                [self.game_records[game.id] for game in self.games[r.number]],
                None if self.settings.round_robin else r.bye_id,
                r.final,
            )
            for r in self.published
        ]

    def _record(self, game: Game) -> GameRecord:
        stand_by = next((seat for seat, p in self.seats(game).items() if p.stand_by), None)
        return game_record(game, self.settings, stand_by)
