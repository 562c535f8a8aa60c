"""The cookies that pages use, and the CSRF token that is made from them."""

import hashlib
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Literal

from fastapi import Request, Response
from pydantic import BaseModel

from app.services.accounts.sign_in import SESSION_LIFETIME

BROWSER = "adjutant_browser"
SESSION = "adjutant_session"
FLASH = "adjutant_flash"
PLAYER = "adjutant_player"
"""The private links opened here, for the way back to them. It authorises nothing by itself."""
FORGOTTEN = "adjutant_forgotten"
"""The ids of the entries that this device has been told to forget."""
FRIENDLIES = "adjutant_friendlies"
"""The links of the friendlies played here. They are kept apart, so as to push out no entry."""
INVITED = "adjutant_invited"
"""The friends' links of the friendlies started here, for their QR codes."""
DESK = "adjutant_desk"
"""The event whose console was last open here."""

YEAR = 365 * 24 * 3600
LONGEST_LIST = 20
"""Items in one cookie, which goes along with every request."""

Tone = Literal["good", "warn", "bad"]


def is_refetch(request: Request) -> bool:
    """Whether `kit/live.js` asks, in the background. That is no visit, so no cookie notes it."""
    return "x-live" in request.headers


def set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int = YEAR
) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(name, value, seconds, secure=secure, httponly=True, samesite="lax")


def set_session(request: Request, response: Response, token: str) -> Response:
    set_cookie(request, response, SESSION, token, int(SESSION_LIFETIME.total_seconds()))
    return response


def remember(request: Request, response: Response, name: str, value: str) -> Response:
    """Note where the reader is."""
    if request.cookies.get(name) != value and not is_refetch(request):
        set_cookie(request, response, name, value)
    return response


def read_list(request: Request, name: str) -> list[str]:
    return [item for item in request.cookies.get(name, "").split(".") if item][:LONGEST_LIST]


def write_list(request: Request, response: Response, name: str, items: list[str]) -> None:
    """Those beyond the longest list are let go."""
    value = ".".join(items[:LONGEST_LIST])
    if value == request.cookies.get(name, ""):
        return
    if value:
        set_cookie(request, response, name, value)
    else:
        response.delete_cookie(name)


def browser_secret(request: Request) -> str:
    """The browser's own random value, or a new one if it has none yet."""
    return request.cookies.get(BROWSER) or str(
        request.scope.setdefault("new_browser_secret", secrets.token_urlsafe(16))
    )


def csrf_token(request: Request, secret: str) -> str:
    """Bound to the session too, so planting a cookie of one's own does not forge a judge's."""
    return hashlib.sha256(f"{secret} {request.cookies.get(SESSION, '')}".encode()).hexdigest()[:32]


class Flash(BaseModel):
    """A message for the page after a redirect."""

    message: str
    tone: Tone = "good"
    link: str | None = None

    def encode(self) -> str:
        return urlsafe_b64encode(self.model_dump_json().encode()).decode().rstrip("=")

    @classmethod
    def decode(cls, cookie: str) -> "Flash | None":
        try:
            return cls.model_validate_json(urlsafe_b64decode(cookie + "=="))
        except ValueError:
            return None
