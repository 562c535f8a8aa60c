"""What a route needs for heavy work: the queue, and the answers that carry a file."""

from typing import Annotated, Any

from fastapi import Depends, Request, Response

from app.api.deps import Db, OwnReach
from app.api.problems import responses
from app.render.calendar import CALENDAR_TYPE, event_calendar
from app.services.core.state import EventState
from app.work.club import Club
from app.work.documents import PDF_TYPE
from app.work.queue import File, WorkQueue


async def _queue(request: Request) -> WorkQueue:
    queue: WorkQueue = request.app.state.work
    return queue


Work = Annotated[WorkQueue, Depends(_queue)]
"""A route that uses it is `async`, so that it holds no thread while it waits."""


async def _club(work: Work, db: Db) -> Club:
    return Club(work, db)


OwnClub = Annotated[Club, Depends(_club)]


async def _address(request: Request, reach: OwnReach) -> str:
    return reach.address(request.base_url)


Address = Annotated[str, Depends(_address)]
"""Where phones reach this server."""


def show_pdf(file: File) -> Response:
    headers = {
        "Content-Disposition": f'inline; filename="{file.name}"',
        "Cache-Control": "no-store",
        # The pages' policy would stop some browsers from showing their own PDF viewer.
        "Content-Security-Policy": "frame-ancestors 'none'",
    }
    return Response(file.content, headers=headers, media_type=file.media_type)


def download(file: File) -> Response:
    headers = {
        "Content-Disposition": f'attachment; filename="{file.name}"',
        "Cache-Control": "private, no-store",
    }
    return Response(file.content, headers=headers, media_type=file.media_type)


def download_calendar(state: EventState, address: str) -> Response:
    return download(File(f"{state.event.slug}.ics", CALENDAR_TYPE, event_calendar(state, address)))


def gives_file(summary: str, media_type: str, *errors: int, example: str = "") -> dict[str, Any]:
    binary = {"schema": {"type": "string", "format": "binary"}}
    return _gives(summary, {media_type: {"example": example} if example else binary}, *errors)


def gives_pdf(summary: str, *errors: int) -> dict[str, Any]:
    return gives_file(summary, PDF_TYPE, *errors)


def gives_sheet(summary: str, example: str, *errors: int) -> dict[str, Any]:
    """Describes a route that answers with CSV or a workbook."""
    workbook = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    return _gives(summary, {"text/csv": {"example": example}, workbook: {}}, *errors)


def _gives(summary: str, content: dict[str, object], *errors: int) -> dict[str, Any]:
    answers = {200: {"description": "The file", "content": content}, **responses(*errors)}
    return {"summary": summary, "response_class": Response, "responses": answers}


def takes_file(media_type: str, schema: dict[str, Any], example: object) -> dict[str, Any]:
    content = {media_type: {"schema": schema, "example": example}}
    return {"requestBody": {"required": True, "content": content}}
