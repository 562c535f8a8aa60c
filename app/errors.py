"""Refusals. Any layer raises them; each edge has one handler that presents them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto


class Code(StrEnum):
    """Why a request was refused, for programs. Wording may change; a released code never does."""

    # The kinds of refusal, for where no more need be said.
    REFUSED = auto()
    UNAUTHENTICATED = auto()
    FORBIDDEN = auto()
    NOT_FOUND = auto()
    TOO_LARGE = auto()
    INVALID = auto()
    THROTTLED = auto()
    UNAVAILABLE = auto()
    METHOD_NOT_ALLOWED = auto()
    SERVER_FAULT = auto()

    QUEUE_FULL = auto()
    WORK_FAILED = auto()

    STALE = auto()
    NAME_TAKEN = auto()
    LIMIT_REACHED = auto()
    ANSWER_LOST = auto()
    FORM_EXPIRED = auto()
    OWN_ACCOUNT = auto()
    PACK_IN_USE = auto()
    REGISTRATION_CLOSED = auto()
    LISTS_CLOSED = auto()
    LIST_MISSING = auto()
    LIST_UNAPPROVED = auto()
    CHECK_IN_CLOSED = auto()
    STAND_BY = auto()
    PLAYER_PAIRED = auto()
    PLAYER_NOT_PLAYING = auto()
    PLAYERS_NOT_READY = auto()
    TOO_FEW_PLAYERS = auto()
    SAME_EVENT = auto()
    PERSON_ERASED = auto()
    VOTE_CLOSED = auto()
    ALREADY_VOTED = auto()
    NO_CHAMPION = auto()
    ROUND_PAIRED = auto()
    ROUND_IS_DRAFT = auto()
    ROUND_UNFINISHED = auto()
    WRONG_ROUND = auto()
    DRAFT_OUTDATED = auto()
    SIDES_NOT_SET = auto()
    SIDES_SET = auto()
    NOT_IN_THIS_FORMAT = auto()
    NOT_YOUR_TURN = auto()
    WRONG_STEP = auto()
    NO_LEGAL_MOVE = auto()
    SETUP_UNFINISHED = auto()
    SETUP_CLOSED = auto()
    TERRAIN_SHORT = auto()
    NO_SECRET_VALUES = auto()
    HAS_RESULT = auto()
    NO_REPORT = auto()
    OWN_REPORT = auto()
    RESULT_FINAL = auto()
    REVISION_REQUIRED = auto()
    NOTHING_TO_UNDO = auto()
    SUPERSEDED = auto()
    EVENT_AWAY = auto()
    OTHER_EVENT = auto()
    CHANGES_LOST = auto()
    DATABASE_IN_USE = auto()
    DATABASE_NEWER = auto()


@dataclass(frozen=True)
class Problem:
    """A broken rule: its number, and what to change."""

    rule: str
    message: str


class Refusal(Exception):
    """A request that was not carried out and changed nothing. The message is for the user."""

    status = 400
    title = "Refused"
    code = Code.REFUSED

    def __init__(
        self,
        message: str,
        problems: Iterable[Problem] = (),
        *,
        field: str | None = None,
        code: Code | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.problems = tuple(problems)
        self.code = code or self.code
        self.field = field
        """The input to correct, when one is to blame."""


class Unauthenticated(Refusal):
    status = 401
    title = "Not signed in"
    code = Code.UNAUTHENTICATED


class Forbidden(Refusal):
    status = 403
    title = "Not allowed"
    code = Code.FORBIDDEN


class NotFound(Refusal):
    status = 404
    title = "Not found"
    code = Code.NOT_FOUND


class Conflict(Refusal):
    """The wrong moment, or a request based on something that has since changed."""

    status = 409
    title = "Not possible now"

    def __init__(
        self,
        message: str,
        problems: Iterable[Problem] = (),
        *,
        field: str | None = None,
        code: Code,
    ) -> None:
        """What to do about a conflict depends on its cause, so each must name one."""
        super().__init__(message, problems, field=field, code=code)


class TooLarge(Refusal):
    status = 413
    title = "Too large"
    code = Code.TOO_LARGE


class Invalid(Refusal):
    status = 422
    title = "Invalid input"
    code = Code.INVALID


class Throttled(Refusal):
    status = 429
    title = "Too many attempts"
    code = Code.THROTTLED


class Unavailable(Refusal):
    """The database or a child process failed just now; the same request may succeed later."""

    status = 503
    title = "Temporarily unavailable"
    code = Code.UNAVAILABLE


class Busy(Unavailable):
    """Too much heavy work is waiting already."""

    code = Code.QUEUE_FULL
    retry_seconds = 5
