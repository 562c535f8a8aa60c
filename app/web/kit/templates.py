"""The Jinja environment, and the names that every template and macro can use."""

import zlib
from collections.abc import Mapping
from contextvars import ContextVar
from functools import cache
from typing import Any

from fastapi import Request
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from app.command import command
from app.paths import STATIC, TEMPLATES
from app.render.qr import inline_qr_code
from app.services.core import marks
from app.web.kit.bounds import shared_bounds
from app.web.kit.filters import FILTERS, TESTS
from app.web.kit.view import PageView


class _Missing(StrictUndefined):
    """A name that was not given may be tested, but a misspelt one is never printed as nothing."""

    def __bool__(self) -> bool:  # type: ignore[override]
        return False


environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=_Missing,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)

_view: ContextVar[PageView] = ContextVar("view")


def render(view: PageView, template: str, context: Mapping[str, Any]) -> str:
    token = _view.set(view)
    try:
        return environment.get_template(template).render(context, request=view.request)
    finally:
        _view.reset(token)


def absolute(request: Request, path: str) -> str:
    """The address at which another device reaches `path`, for links and QR codes."""
    origin: str = request.app.state.reach.address(request.base_url)
    return f"{origin}/{path.removeprefix(origin).lstrip('/')}"


class _CurrentView:
    """Lets imported macros reach the view, which Jinja would otherwise recompile to hand them."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("_", "jinja")):
            raise AttributeError(name)
        return getattr(_view.get(), name)


class _Macros:
    """Every macro of templates/macros/ under one name, with no import."""

    def __getattr__(self, name: str) -> Any:
        for template in ("macros/parts.html", "macros/forms.html"):
            if macro := getattr(environment.get_template(template).module, name, None):
                setattr(self, name, macro)  # A page asks for hundreds.
                return macro
        raise AttributeError(name)


@cache
def _static(path: str) -> str:
    """A static file's address, which changes with its content."""
    return f"/static/{path}?v={zlib.crc32((STATIC / path).read_bytes()):x}"


def _attributes(*mappings: Mapping[str, Any], **more: Any) -> Markup:
    """True gives a bare attribute, False and None give none, and an underscore is a hyphen."""
    merged = {name: value for each in (*mappings, more) for name, value in each.items()}
    return Markup(
        "".join(
            f" {escape(name.replace('_', '-'))}" + ("" if value is True else f'="{escape(value)}"')
            for name, value in merged.items()
            if value is not None and value is not False
        )
    )


environment.filters.update(FILTERS)
environment.tests.update(TESTS)
environment.globals.update(
    absolute=lambda path: absolute(_view.get().request, path),
    attributes=_attributes,
    command=command,
    marks=marks,
    qr=inline_qr_code,
    shared_bounds=shared_bounds,
    static=_static,
    ui=_Macros(),
    view=_CurrentView(),
)
