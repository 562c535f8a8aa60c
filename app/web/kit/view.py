"""What templates know as `view`: the request being answered, and the form being drawn."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from fastapi import Request

from app.errors import Refusal
from app.services.core.hidden_events import is_hidden_slug
from app.services.core.tokens import TOKEN
from app.web.kit import cookies
from app.web.kit.edits import Clash, Versions
from app.web.kit.forms import SHOWN, Form, InvalidFields, field_text, field_texts, write_record


def from_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def local_address(address: str) -> str | None:
    """The address if it is a page of this server; never one that a browser could read as a host."""
    local = address.startswith("/") and not address.startswith(("//", "/api/", "/static/"))
    plain = address.isascii() and address.isprintable() and "\\" not in address
    return address if local and plain else None


def form_page(request: Request) -> str | None:
    """The page on which the posted form stood."""
    form: Form | None = getattr(request.state, "form", None)
    return local_address(form.text("_page")) if form else None


def page_address(request: Request) -> str:
    """The address at which the page being answered can be fetched.

    It leaves out `reveal`, so that a secret which was asked for once is not shown again unasked.
    """
    parts = quote(request.scope["query_string"], safe="%&=+/:,").split("&")
    query = "&".join(part for part in parts if not part.startswith("reveal="))
    own = quote(request.scope["path"]) + (f"?{query}" if query else "")
    return form_page(request) or local_address(own) or "/"


@dataclass(frozen=True)
class Refused:
    sent: Form
    refusal: Refusal

    @property
    def form(self) -> Form:
        """What to draw again."""
        return self.refusal.form if isinstance(self.refusal, Clash) else self.sent


def refused_form(request: Request) -> Refused | None:
    """What was sent, and why it was refused, if the page is being drawn again for that."""
    return getattr(request.state, "refused", None)


@dataclass(frozen=True)
class OpenForm:
    id: str
    action: str
    key: str
    refused: bool


@dataclass(frozen=True)
class Field:
    id: str
    name: str
    values: list[str]
    error: str | None

    @property
    def value(self) -> str:
        return self.values[-1] if self.values else ""

    def attributes(self, hint: str | None = None) -> dict[str, str | None]:
        notes = [f"{self.id}-{kind}" for kind, on in (("hint", hint), ("error", self.error)) if on]
        return {
            "id": self.id,
            "name": self.name,
            "aria-invalid": "true" if self.error else None,
            "aria-describedby": " ".join(notes) or None,
        }


class PageView:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.address = page_address(request)
        self.path = self.address.partition("?")[0]
        self.signed_in = cookies.SESSION in request.cookies
        """For the navigation only. What the viewer may do is decided by `Viewer`."""
        opened = self.path.split("/")[2:3] if self.path.startswith("/p/") else []
        self.links_known = len({*opened, *cookies.read_list(request, cookies.PLAYER)})
        self.from_friendly = is_hidden_slug(request.query_params.get("event"))
        """Whether the page was opened from a friendly, to which “Your page” then leads back."""
        self.browser_secret = cookies.browser_secret(request)
        self.csrf_token = cookies.csrf_token(request, self.browser_secret)
        self.refused = refused_form(request)
        # A refetch in the background must leave the message for the page that it is meant for.
        background = from_htmx(request) or cookies.is_refetch(request)
        flash = None if background else request.cookies.get(cookies.FLASH)
        self.flash = cookies.Flash.decode(flash) if flash else None
        self.shows_rule_numbers = True
        self._form: OpenForm | None = None
        self._has_form = False
        self._ids: Counter[str] = Counter()
        self._labels: dict[str, str] = {}
        self._shown: dict[str, list[str]] = {}
        self._clashes: dict[str, str] = {}

    @property
    def console(self) -> str:
        """From outside the console, the event that the judge was at; from inside, his events."""
        slug = self.request.cookies.get(cookies.DESK)
        if slug and not self.path.startswith("/console"):
            return f"/console?event={quote(slug, safe='')}"
        return "/console"

    @property
    def private(self) -> bool:
        """Whether the browser must not keep the page. Known once its forms have been drawn.

        A secret is shown only to a session, under a token or in a message, or is typed into a form.
        """
        shows_link = self.flash is not None and self.flash.link is not None
        return self.signed_in or shows_link or self._has_form or bool(TOKEN.search(self.address))

    def own_page(self, slug: str | None) -> str:
        """The way to the reader's entry in this event, or in the one that the address names."""
        slug = slug or self.request.query_params.get("event")
        return f"/p?event={quote(slug, safe='')}" if slug and self.path != "/p" else "/p"

    def nearest(self, addresses: Iterable[str]) -> str | None:
        """Of these addresses, the longest that this page is at or under."""
        over = [a for a in addresses if a == self.address or f"{self.path}/".startswith(f"{a}/")]
        return max(over, key=len, default=None)

    def hide_rule_numbers(self) -> str:
        """For the rest of the page, `ui.rule` says “why” in place of the number."""
        self.shows_rule_numbers = False
        return ""

    def open_form(self, action: str, form_id: str | None) -> OpenForm:
        self._has_form = True
        action = action or self.address
        form_id = self._unique(form_id or f"form-{hashlib.sha256(action.encode()).hexdigest()[:8]}")
        refused = self.refused is not None and self.refused.form.text("_form") == form_id
        self._form = OpenForm(form_id, action, secrets.token_urlsafe(16), refused)
        self._shown = {}
        return self._form

    def record(self, stored: Mapping[str, Mapping[str, Any]]) -> str:
        """What the open form's fields show, or showed before it was refused.

        `stored` gives groups of fields as they are stored, for those that may be drawn otherwise.
        """
        if self.refused and self._form and self._form.refused:
            return self.refused.form.text(SHOWN)
        shown = {n: texts for n, texts in self._shown.items() if n.partition(".")[0] not in stored}
        for fields in stored.values():
            shown |= {name: field_texts(value) for name, value in fields.items()}
        return write_record(shown) if shown or stored else ""

    def close_form(self) -> str:
        self._form = None
        return ""

    def field(
        self,
        name: str,
        label: str = "",
        value: Any = None,
        field_id: str | None = None,
        options: Iterable[tuple[str, Any, Any]] = (),
    ) -> Field:
        """A field of the open form: with `value`, or as it was typed if that form was refused."""
        field_id = field_id or self._unique(f"{self._form.id if self._form else 'field'}-{name}")
        if not (self.refused and self._form and self._form.refused):
            self._shown.setdefault(name, []).extend(field_texts(value))
            return Field(field_id, name, field_texts(value), None)
        self._labels[name] = label
        error = self.clash(name, label, options) or _messages(self.refused.refusal).get(name)
        return Field(field_id, name, self.refused.form.all(name), error)

    def clash(self, name: str, label: str, options: Iterable[tuple[str, Any, Any]] = ()) -> str:
        """Both versions of a field or a group, in words, if they clash."""
        refusal = self.refused and self.refused.refusal
        if not (isinstance(refusal, Clash) and name in refusal.versions):
            return ""
        self._labels[name] = label
        self._clashes[name] = _both(refusal.versions[name], options)
        return self._clashes[name]

    def explain(self, refusal: Refusal) -> list[str]:
        if isinstance(refusal, Clash):
            both = {n: self._clashes.get(n) or _both(v) for n, v in refusal.versions.items()}
            return [refusal.message, *self._labelled(both)]
        if not isinstance(refusal, InvalidFields):
            # The problems are listed below it, so the headline need not say them as well.
            headline = refusal.message
            for problem in refusal.problems:
                headline = headline.replace(problem.message, "")
            return [headline.strip()] if headline.strip() else []
        return self._labelled(refusal.messages)

    def _labelled(self, messages: Mapping[str, str]) -> list[str]:
        return [
            f"{self._labels.get(name) or name.replace('_', ' ').capitalize()}: {message}"
            if name
            else message
            for name, message in messages.items()
        ]

    def _unique(self, element_id: str) -> str:
        self._ids[element_id] += 1
        count = self._ids[element_id]
        return element_id if count == 1 else f"{element_id}-{count}"


def _messages(refusal: Refusal) -> dict[str, str]:
    if isinstance(refusal, InvalidFields):
        return refusal.messages
    return {refusal.field: refusal.message} if refusal.field else {}


def _both(versions: Versions, options: Iterable[tuple[str, Any, Any]] = ()) -> str:
    labels = {value: field_text(label) for value, label, _ in options}

    def quoted(texts: list[str]) -> str:
        words = ", ".join(labels.get(text, text) for text in texts)
        return f"“{words}”" if words.strip() else "empty"

    return f"It is now {quoted(versions.theirs)}. Yours is {quoted(versions.yours)}."
