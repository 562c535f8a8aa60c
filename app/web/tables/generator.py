"""Tables for a club night with no event."""

import secrets
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from markupsafe import Markup

from app.api.work import Work
from app.errors import Invalid
from app.rules.table.generator import TableOrder, Theme, theme_for
from app.web.kit import Form, page, redirect
from app.web.kit.view import Refused
from app.web.tables.drawing import Drawing, Viewpoint, draw_table
from app.web.tables.order_form import CHOICES, DEFAULT_AGGRESSIONS
from app.work.queue import Lane, WorkQueue

router = APIRouter()

_DEFAULTS = DEFAULT_AGGRESSIONS | {"width": "72", "depth": "48", "density": "medium"}
_ORDER_FIELDS = ("aggression.a", "aggression.b", "width", "depth", "theme", "density", "seed")


@dataclass(frozen=True)
class Shown:
    order: TableOrder
    seed: int
    theme: Theme
    drawing: Drawing
    viewpoint: Viewpoint
    query: dict[str, str]
    """What brings this same table back."""

    def address(self, path: str, **more: str) -> str:
        return f"{path}?{urlencode(self.query | more)}"


@router.get("/tables")
async def generator(request: Request, work: Work) -> Response:
    asked = dict(request.query_params)
    if "another" in asked:
        kept = {name: asked[name] for name in _ORDER_FIELDS if asked.get(name)}
        return _to_a_new_table(request, kept)
    if not _names_a_table(asked):
        return _to_a_new_table(request, asked)
    try:
        shown, status = await _show(work, asked), 200
    except Invalid as refusal:
        # The form comes back as it was typed, with the message, beside an ordinary table.
        request.state.refused = Refused(Form(_DEFAULTS | asked | {"_form": "order"}), refusal)
        shown, status = await _show(work, {}), refusal.status
    context = _context(shown) | CHOICES
    response = await run_in_threadpool(page, request, "tables/generator.html", **context)
    response.status_code = status
    return response


@router.get("/tables/print")
async def print_view(request: Request, work: Work) -> Response:
    if not _names_a_table(asked := dict(request.query_params)):
        return _to_a_new_table(request, asked)
    shown = await _show(work, asked)
    return await run_in_threadpool(page, request, "tables/print.html", **_context(shown))


@router.get("/tables/map.svg")
async def download(request: Request, work: Work) -> Response:
    shown = await _show(work, dict(request.query_params), numbers=False)
    headers = {"Content-Disposition": f'attachment; filename="table-{shown.seed}.svg"'}
    return Response(shown.drawing.svg, media_type="image/svg+xml", headers=headers)


def _names_a_table(asked: dict[str, str]) -> bool:
    return bool(asked.get("seed", "").strip())


def _to_a_new_table(request: Request, asked: dict[str, str]) -> Response:
    """The address names the table, so that reloading or sharing it gives the same one."""
    return redirect(request, f"{request.url.path}?{urlencode(asked | {'seed': _new_seed()})}")


def _new_seed() -> int:
    """Short enough to read out across a room."""
    return 1 + secrets.randbelow(99_999)


async def _show(work: WorkQueue, asked: dict[str, str], *, numbers: bool = True) -> Shown:
    query = _DEFAULTS | {name: asked[name] for name in _ORDER_FIELDS if asked.get(name, "").strip()}
    order, viewpoint = Form(query).parse(TableOrder), Form(asked).parse(Viewpoint)
    seed = _new_seed() if order.seed is None else order.seed
    drawing = await work.run(
        Lane.TABLES,
        lambda bench: bench.apart(draw_table, order, seed, viewpoint, numbers=numbers),
        ("drawing", order.model_dump_json(), seed, viewpoint.model_dump_json(), numbers),
    )
    query |= {"seed": str(seed), "facing": viewpoint.facing}
    return Shown(order, seed, theme_for(seed, order.theme), drawing, viewpoint, query)


def _context(shown: Shown) -> dict[str, Any]:
    return {
        "shown": shown,
        "map": Markup(shown.drawing.svg),
        "survey": shown.drawing.survey,
        "tape": shown.drawing.tape,
    }
