"""A posted form, and reading it into a model with errors in plain words."""

from collections.abc import Collection, Mapping
from datetime import datetime
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from fastapi import Depends, Request
from pydantic import BaseModel, TypeAdapter, ValidationError
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException

from app.errors import Invalid
from app.rules.words import fault_reason, plain_number

Model = TypeVar("Model", bound=BaseModel)

MOST_FIELDS = 5000
SHOWN = "_shown"

_RECORD = TypeAdapter(dict[str, list[str]])

_PLAIN = {
    "missing": "This is required",
    "int_parsing": "Enter a whole number",
    "int_parsing_size": "Enter a smaller number",
    "int_from_float": "Enter a whole number",
    "float_parsing": "Enter a number",
    "finite_number": "Enter a number",
    "greater_than_equal": "Enter {ge} or more",
    "greater_than": "Enter more than {gt}",
    "less_than_equal": "Enter {le} or less",
    "less_than": "Enter less than {lt}",
    "string_too_short": "Use at least {min_length} characters",
    "string_too_long": "Use at most {max_length} characters",
    "string_pattern_mismatch": "This is not in the form asked for",
    "literal_error": "Choose one of those offered",
    "enum": "Choose one of those offered",
    "bool_parsing": "Choose yes or no",
    "datetime_parsing": "Enter a date and a time",
    "datetime_from_date_parsing": "Enter a date and a time",
    "date_from_datetime_parsing": "Enter a date",
}


class InvalidFields(Invalid):
    """Every field of a form that needs correcting, by name."""

    def __init__(self, messages: dict[str, str]) -> None:
        field, message = next(iter(messages.items()))
        super().__init__(message, field=field or None)
        self.messages = messages


class Form:
    """What was posted. Query parameters can be read the same way: `Form(request.query_params)`."""

    def __init__(self, data: FormData | Mapping[str, str]) -> None:
        self.data = FormData(data)

    def __contains__(self, name: str) -> bool:
        return name in self.data

    @cached_property
    def shown(self) -> dict[str, list[str]] | None:
        """What each field held when the form was drawn, if the post says."""
        try:
            return _RECORD.validate_json(self.text(SHOWN)) if SHOWN in self else None
        except ValidationError:
            raise Invalid("The form did not arrive whole. Open its page again.") from None

    @property
    def seen(self) -> str | None:
        """The mark of the facts that a button stood beside, if the post has one."""
        return self.text("_seen") if "_seen" in self else None

    def all(self, name: str) -> list[str]:
        return [value for value in self.data.getlist(name) if isinstance(value, str)]

    def text(self, name: str, default: str = "") -> str:
        return next(reversed(self.all(name)), default)

    def switches_on(self, name: str) -> bool:
        """For a pair of buttons, such as Check in and its Undo, which sends "false"."""
        return self.text(name) != "false"

    def integer(self, name: str) -> int:
        text = self.text(name).strip()
        digits = text[1:] if text.startswith(("+", "-")) else text
        if not (digits.isdecimal() and len(digits) <= 9):
            raise InvalidFields({name: "Enter a whole number."})
        return int(text)

    def integers(self, name: str) -> list[int]:
        """From one field that has spaces between them, since a form may have only so many."""
        return [Form({name: text}).integer(name) for text in self.text(name).split()]

    def optional_integer(self, name: str) -> int | None:
        return self.integer(name) if self.text(name).strip() else None

    def without(self, names: Collection[str]) -> "Form":
        """As if it had neither these fields nor those that begin with one of them and a dot."""
        kept = [
            (name, value)
            for name, value in self.data.multi_items()
            if (value if name == "_checkbox" else name.partition(".")[0]) not in names
        ]
        return Form(FormData(kept))

    def file(self, name: str) -> bytes:
        upload = self.data.get(name)
        if not isinstance(upload, UploadFile) or not upload.filename:
            raise InvalidFields({name: "Choose a file."})
        upload.file.seek(0)
        return upload.file.read()

    def parse(self, model: type[Model], **known: Any) -> Model:
        """Fields are named as in the model, with dots for nested ones. `known` overrides them."""
        try:
            return model.model_validate(self._values(model, "") | known)
        except ValidationError as error:
            faults = error.errors()
            raise InvalidFields(
                {".".join(map(str, fault["loc"])): _plain(fault) for fault in faults}
            ) from error

    def _values(self, model: type[BaseModel], prefix: str) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, field in model.model_fields.items():
            name = prefix + key
            kinds = _kinds(field.annotation)
            nested = [kind for kind in kinds if issubclass(kind, BaseModel)]
            unticked = name not in self and name in self.all("_checkbox")
            if nested:
                if inner := self._values(nested[0], f"{name}."):
                    values[key] = inner
            elif kinds & {list, set, frozenset, tuple}:
                if name in self or unticked:
                    values[key] = self.all(name)
            elif unticked:
                values[key] = False
            elif name in self:
                text = self.text(name)
                values[key] = None if NoneType in kinds and not text.strip() else text
        return values


def field_texts(value: Any) -> list[str]:
    if value is None:
        return []
    if isinstance(value, list | tuple | set | frozenset):
        return [field_text(each) for each in value]
    return [field_text(value)]


def field_text(value: Any) -> str:
    """A value as a form writes it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%dT%H:%M}"
    return plain_number(value)


def write_record(shown: Mapping[str, list[str]]) -> str:
    return _RECORD.dump_json(dict(shown)).decode()


def _kinds(annotation: Any) -> set[type]:
    """The classes that an annotation allows, without their parameters."""
    origin = get_origin(annotation)
    if origin is Annotated:
        return _kinds(get_args(annotation)[0])
    if origin in (Union, UnionType):
        return {kind for member in get_args(annotation) for kind in _kinds(member)}
    kind = origin or annotation
    return {kind} if isinstance(kind, type) else set()


def _plain(fault: Mapping[str, Any]) -> str:
    kind = fault["type"]
    if kind == "string_too_short" and not fault["input"]:
        kind = "missing"
    if kind in _PLAIN:
        limits = {name: plain_number(limit) for name, limit in fault.get("ctx", {}).items()}
        return _PLAIN[kind].format(**limits) + "."
    message = fault_reason(fault)
    return f"This {message}." if message[:1].islower() else f"{message}."


async def read_form(request: Request) -> Form:
    """Reads the form for all who come after. The caller closes the request."""
    try:
        data = await request.form(max_fields=MOST_FIELDS)
    except HTTPException as error:
        raise Invalid(f"The form cannot be read: {error.detail}") from error
    if any("\0" in text for item in data.multi_items() for text in item if isinstance(text, str)):
        raise Invalid("A field of the form holds a NUL character.")
    form = request.state.form = Form(data)
    return form


async def _posted(request: Request) -> Form:
    form: Form = request.state.form
    return form


Posted = Annotated[Form, Depends(_posted)]
"""The form that was posted. It has been checked for forgery."""
