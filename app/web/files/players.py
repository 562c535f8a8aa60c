"""Import players: choose or paste a list, see and change how it was read, and confirm."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.errors import Conflict, Invalid, Refusal, TooLarge
from app.files.text import ENCODINGS, NotText
from app.files.workbook import is_workbook
from app.rules.words import counted
from app.services.entries.player_import import Preview, enter_players, preview_players
from app.web.console.desk import PREFIX, AtDesk, Desk, console_page
from app.web.console.namesakes import namesake_warnings
from app.web.files.player_preview import (
    SentList,
    column_choices,
    first_sent,
    rows_to_show,
    sent_back,
)
from app.web.kit import Posted, redirect

router = APIRouter(prefix=PREFIX + "/import")

_TEMPLATE = "files/import_players.html"


@router.get("")
def choose(request: Request, desk: AtDesk) -> Response:
    return console_page(request, _TEMPLATE, desk, sent=None, pasted="")


@router.post("")
def preview(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    again = "reading" in form
    sent, found = sent_back(form) if again else first_sent(form), None
    try:
        found = preview_players(db, desk.actor, desk.slug, sent.data, sent.choices)
        found.file.check()
    except (Invalid, TooLarge) as refusal:
        if not (found or again or isinstance(refusal, NotText)):
            raise  # No choice would help.
        return _show(request, desk, sent, found, refusal)
    return _show(request, desk, sent, found)


@router.get("/confirm")
def start_again(request: Request, desk: AtDesk) -> Response:
    """Where a judge whose session had ended comes back to, once he has signed in."""
    return redirect(request, f"{desk.home}/import")


@router.post("/confirm")
def confirm(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    sent, found = sent_back(form), None
    try:
        found = preview_players(db, desk.actor, desk.slug, sent.data, sent.choices)
        if not sent.as_shown:
            found.file.check()
            return _show(request, desk, sent, found, reread=True)
        done = enter_players(db, desk.actor, desk.slug, found.file)
    except (Invalid, TooLarge, Conflict) as refusal:
        return _show(request, desk, sent, found, refusal)
    warnings = done.warnings + namesake_warnings(db, desk, [each.name for each in found.new])
    message = " ".join([f"Added {counted(done.added, 'player')}.", *warnings])
    return redirect(request, f"{desk.home}/players", message, tone="warn" if warnings else "good")


def _show(
    request: Request,
    desk: Desk,
    sent: SentList,
    found: Preview | None,
    refusal: Refusal | None = None,
    *,
    reread: bool = False,
) -> Response:
    """A refusal is shown in the preview itself, since the form's own page has no file."""
    file = found.file if found else None
    rows = rows_to_show(file) if file else []
    boxes = [row for row in rows if found and row.row not in found.entered]
    unlisted = len(found.new) - sum(row.ticked for row in boxes) if found else 0
    said = refusal.message if refusal else ""
    response = console_page(
        request,
        _TEMPLATE,
        desk,
        sent=sent,
        pasted=sent.data.decode(errors="replace") if sent.pasted else "",
        preview=found,
        warnings=[each for each in (found.warnings if found else []) if each not in said],
        file=file,
        rows=rows,
        unlisted=unlisted,
        may_add=bool(boxes or unlisted),
        columns=column_choices(file) if file else {},
        has_spare_column=file and set(file.filled) - file.columns.used - set(file.questions),
        repeated=file.repeated_rows if file else set(),
        reading=sent.reading(file, boxes),
        encodings=None if sent.pasted or is_workbook(sent.data) else ENCODINGS,
        obstacle=refusal,
        reread=reread,
    )
    response.status_code = refusal.status if refusal else 200
    return response
