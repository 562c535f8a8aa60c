"""An event's downloads."""

from fastapi import APIRouter, Response

from app.api.work import download
from app.services.reports.sheets import SheetKind, SheetName
from app.web.console.desk import PREFIX, DeskDocuments

router = APIRouter()


@router.get(PREFIX + "/files/event.json")
async def event_file(documents: DeskDocuments, slug: str) -> Response:
    return download(await documents.event_file(slug))


@router.get(PREFIX + "/files/{sheet}.{kind}")
async def spreadsheet(
    documents: DeskDocuments, slug: str, sheet: SheetName, kind: SheetKind
) -> Response:
    return download(await documents.sheet(slug, sheet, kind))
