"""Files in and out: lists of players, spreadsheets, and whole events."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from app.api.deps import Caller, Db, KnownCaller, Upload
from app.api.examples import example_answer
from app.api.problems import responses
from app.api.work import Work, download, gives_sheet, takes_file
from app.files.event import FORMAT, EventFile
from app.files.players import Choices
from app.services.entries.player_import import import_players
from app.services.events.event_import import import_event, preview_updates, update_from_file
from app.services.reports.sheets import SheetKind, SheetName
from app.work.documents import Documents

router = APIRouter(tags=["Files"])

_EXAMPLE_EVENT: dict[str, Any] = {
    "format": FORMAT,
    "version": 1,
    "slug": "winter-open",
    "name": "Winter Open",
    "seed": "1",
    "created_at": "2026-05-02T09:00:00Z",
    "settings": {"require_lists": False},
    "pack": {
        "format": 1,
        "id": "club",
        "name": "Club lists",
        "nations": [{"id": "germany", "name": "Germany", "side": "axis"}],
        "divisions": [{"id": "de-infantry", "nation": "germany", "name": "Infantry Division"}],
        "battalions": [
            {"id": "de-grenadier", "division": "de-infantry", "name": "Grenadier Battalion"}
            | {"upgrades": 4, "aggression": 1, "quality": "regular", "morale": 8}
            | {"companies": [{"id": "hq", "name": "Battalion HQ", "stands": 3, "hq": True}]}
        ],
    },
    "terrain": {},
    **{
        key: [] for key in ("tables", "players", "rounds", "adjustments", "rulings", "calls", "log")
    },
}


class PlayersImported(BaseModel):
    model_config = ConfigDict(
        from_attributes=True,
        json_schema_extra={
            "examples": [{"added": 3, "warnings": ["Already entered, so skipped: Sample Able."]}]
        },
    )

    added: int = Field(description="How many players were added.")
    warnings: list[str] = Field(description="Whatever was left out or had to be guessed.")


class EventImported(BaseModel):
    model_config = ConfigDict(json_schema_extra={"examples": [{"slug": "winter-open-2"}]})

    slug: str


class EventUpdated(BaseModel):
    slug: str
    changes: list[str] = Field(description="What the file makes different, in sentences.")
    lost: list[str] = Field(description="What was done here and is not in the file.")


@router.post(
    "/events/{slug}/players/import",
    summary="Import players",
    responses=responses(401, 403, 404),
    openapi_extra=takes_file("text/plain", {"type": "string"}, "Name,Club\nSample Able,Leeds\n"),
)
def upload_players(
    db: Db,
    actor: KnownCaller,
    slug: str,
    body: Upload,
    encoding: Annotated[
        str | None,
        Query(
            description="Of a text file that is not UTF-8, UTF-16 or Windows-1252.",
            examples=["windows-1250"],
        ),
    ] = None,
) -> PlayersImported:
    """The body is a workbook (xlsx, xls, ods), a CSV or TSV file, or one name on each line. If any
    row is faulty, none is added. Players who are already entered are skipped, and so are rows that
    the file marks as cancelled."""
    return PlayersImported.model_validate(import_players(db, actor, slug, body, Choices(encoding)))


@router.get(
    "/events/{slug}/files/{sheet}.{kind}",
    **gives_sheet(
        "Download a spreadsheet", "Name,Club,Status\r\nSample Able,Leeds,Active\r\n", 401, 404
    ),
)
async def download_sheet(
    work: Work,
    db: Db,
    actor: Caller,
    slug: str,
    sheet: Annotated[SheetName, Path(examples=["standings"])],
    kind: Annotated[SheetKind, Path(examples=["csv"])],
) -> Response:
    """Public. A judge also gets lists that are still hidden, and what is private in `players`."""
    return download(await Documents(work, db, actor).sheet(slug, sheet, kind))


@router.get(
    "/events/{slug}/export",
    summary="Export an event",
    response_model=EventFile,
    responses=example_answer(_EXAMPLE_EVENT) | responses(401, 403, 404),
)
async def download_event(work: Work, db: Db, actor: KnownCaller, slug: str) -> Response:
    """The whole event, with contact details and marker values but no tokens. While any value is
    still secret, the export is noted in the log."""
    return download(await Documents(work, db, actor).event_file(slug))


@router.post(
    "/events/import",
    status_code=201,
    summary="Import an event",
    responses=responses(401, 403),
    openapi_extra=takes_file("application/json", {"type": "object"}, _EXAMPLE_EVENT),
)
def upload_event(db: Db, actor: KnownCaller, body: Upload) -> EventImported:
    """The body is an exported event. It becomes a new event, under a new slug if its own is taken.
    A damaged or newer file is refused whole. Private links do not travel, but door codes do."""
    return EventImported(slug=import_event(db, actor, body).slug)


@router.put(
    "/events/{slug}/import",
    summary="Update an event from its file",
    responses=responses(401, 403, 404, 409),
    openapi_extra=takes_file("application/json", {"type": "object"}, _EXAMPLE_EVENT),
)
def update_from_export(
    db: Db,
    actor: KnownCaller,
    slug: str,
    body: Upload,
    force: Annotated[bool, Query(description="Even if changes made here are lost.")] = False,
    preview: Annotated[bool, Query(description="Change nothing.")] = False,
    away: Annotated[bool, Query(description="Leave this copy marked as away.")] = False,
) -> EventUpdated:
    """The body is an export of this same event, made elsewhere. A snapshot is taken first. The
    address, judges, webhooks, and the ids and private links of players known here are kept."""
    if preview:
        [update] = preview_updates(db, actor, body, slug)
    else:
        update = update_from_file(db, actor, slug, body, force=force, away=away)
    return EventUpdated(slug=slug, changes=update.comparison.changes, lost=update.comparison.lost)
