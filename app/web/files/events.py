"""An event's downloads."""

from fastapi import APIRouter, Response

from app.api.deps import Db
from app.api.work import Work, download
from app.services.reports.sheets import SheetKind, SheetName
from app.web.console.desk import PREFIX, AtDesk
from app.work.documents import Documents

router = APIRouter()


@router.get(PREFIX + "/files/event.json")
async def event_file(work: Work, db: Db, desk: AtDesk) -> Response:
    return download(await Documents(work, db, desk.actor).event_file(desk.slug))


@router.get(PREFIX + "/files/{sheet}.{kind}")
async def spreadsheet(
    work: Work, db: Db, desk: AtDesk, sheet: SheetName, kind: SheetKind
) -> Response:
    return download(await Documents(work, db, desk.actor).sheet(desk.slug, sheet, kind))
