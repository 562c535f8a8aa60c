"""The entry desk: who has paid, what each has answered, and whom to remind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from app.errors import Invalid
from app.rules.club.likeness import email_in
from app.rules.event import LogAction, PlayerStatus
from app.rules.event.declared import sides_open_to
from app.rules.event.details import fees_of
from app.rules.names import MOST_ANSWERS
from app.rules.spelling import name_key
from app.services.core.access import Actor
from app.services.core.change import Change, change
from app.services.core.lookup import find_player
from app.services.core.state import EventState
from app.services.entries.readiness import list_status
from app.store.database import Database
from app.store.tables import Player

Group = Literal["all", "unpaid", "no-list"]


@dataclass(frozen=True)
class EntryDesk:
    groups: dict[Group, list[Player]]
    """Only those with a place are asked for a list."""
    paid: int
    taken: str | None
    """Their fees together, if the fee is one plain sum."""
    owed: str | None
    questions: list[str]


def read_entry_desk(db: Database, actor: Actor, state: EventState) -> EntryDesk:
    actor.require_judge(state.event.id)
    settings = state.settings
    placed = [p for p in state.by_name if p.status == PlayerStatus.ACTIVE]
    groups: dict[Group, list[Player]] = {
        "all": [
            p for p in state.by_name if p.status != PlayerStatus.DROPPED or p.paid or owes(state, p)
        ],
        "unpaid": [p for p in state.by_name if owes(state, p)],
    }
    if settings.has_battalions:
        with db.read() as session:
            lists = list_status(session, state)
        groups["no-list"] = [
            p
            for p in placed
            if any((p.id, s) not in lists for s in sides_open_to(settings.declaration(p.side)))
        ]
    paid = sum(player.paid for player in state.players.values())
    sums = fees_of(settings.fee, paid), fees_of(settings.fee, len(groups["unpaid"]))
    return EntryDesk(groups, paid, *sums, questions_of(state))


def owes(state: EventState, player: Player) -> bool:
    """The fee is asked of whoever has a place, or played before he dropped."""
    if player.paid or player.stand_by:
        return False
    if player.status == PlayerStatus.ACTIVE:
        return True
    row = state.rows_by_player.get(player.id)
    return row is not None and any(each.met for each in row.rounds.values())


def questions_of(state: EventState) -> list[str]:
    """Those that are asked, and then any others that have answers."""
    answered = (question for player in state.players.values() for question in player.answers)
    return list(dict.fromkeys([*state.settings.questions, *answered]))


def addresses_of(players: Sequence[Player]) -> tuple[list[str], list[Player]]:
    """Their email addresses, and those of them who have none."""
    emails = [email_in(player.contact) for player in players]
    without = [player for player, email in zip(players, emails, strict=True) if not email]
    return list(dict.fromkeys(filter(None, emails))), without


def mark_paid(db: Database, actor: Actor, slug: str, player_id: int, *, paid: bool) -> Player:
    with change(db, actor, slug) as current:
        player = find_player(current.session, current.event, player_id)
        record_paid(current, player, paid=paid)
    return player


def record_paid(current: Change, player: Player, *, paid: bool) -> None:
    if player.paid != paid:
        player.paid = paid
        summary = f"Marked {player.name} as {'paid' if paid else 'unpaid'}"
        current.log(LogAction.PLAYER_PAID, summary, player_id=player.id)


def with_answers(
    current: Change, earlier: Mapping[str, str], given: Mapping[str, str]
) -> dict[str, str]:
    """Only a judge can file an answer under a question that is not asked."""
    if not given:
        return dict(earlier)
    known = {name_key(each): each for each in (*earlier, *current.settings.questions)}
    answers = dict(earlier)
    for question, answer in given.items():
        if answer and name_key(question) not in known and not current.by_judge:
            raise Invalid(f"This event does not ask “{question}”. Check its questions again.")
        answers[known.get(name_key(question), question)] = answer
    answers = {question: answer for question, answer in answers.items() if answer}
    if len(answers) > MOST_ANSWERS:
        raise Invalid(f"An entry holds at most {MOST_ANSWERS} answers.")
    return answers


def record_answers(current: Change, player: Player, given: Mapping[str, str]) -> None:
    if (answers := with_answers(current, player.answers, given)) != player.answers:
        player.answers = answers
        summary = f"Changed the answers of {player.name}"
        current.log(LogAction.PLAYER_ANSWERS, summary, player_id=player.id)
