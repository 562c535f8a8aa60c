"""“Play a game”: the form that starts a friendly, above the games that the device knows."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from app.api.deps import Db, VisitorMark
from app.api.work import Work
from app.errors import Invalid
from app.rules.names import NAME_LIMIT
from app.rules.terms import SIDES
from app.services.friendlies import room
from app.services.friendlies.seats import DEFAULT_NAMES, Friend
from app.services.friendlies.starts import NewFriendly, plan_start
from app.services.packs.pack_readiness import playable_packs
from app.services.packs.packs import DEFAULT_PACK, read_pack
from app.web.friendlies import device
from app.web.friendlies.battalions import BUILD, builders_for, read_friend, to_builder
from app.web.kit import Posted, page, redirect
from app.work.friendlies import carry_out

router = APIRouter()


@router.get("/play")
def start_form(request: Request, db: Db, pack: str = DEFAULT_PACK) -> Response:
    summary, lists = read_pack(db, pack)
    return page(
        request,
        "friendlies/start.html",
        turned_on=db.settings.friendlies,
        summary=summary,
        packs=[each.summary for each in playable_packs(db)],
        builders=builders_for(request, lists, summary.version_id, SIDES),
        games=device.known_games(request, db),
        days_kept=room.KEPT.days,
        name_limit=NAME_LIMIT,
    )


@router.post("/play")
async def start(
    request: Request, work: Work, db: Db, form: Posted, visitor: VisitorMark
) -> Response:
    _, pack = await run_in_threadpool(read_pack, db, form.text("pack", DEFAULT_PACK))
    if BUILD in form:
        return to_builder(request, "/play", form, pack, SIDES)
    friends: list[Friend] = []
    for side in SIDES:
        if friend := read_friend(form, pack, side, DEFAULT_NAMES["b" if friends else "a"]):
            friends.append(friend)
    if not friends:
        raise Invalid("Choose a battalion, on either side.", field="axis.battalion")
    new = NewFriendly(pack=pack.id, a=friends[0], b=friends[1] if friends[1:] else None)
    tokens = (await carry_out(work, lambda: plan_start(db, new, visitor))).tokens
    # A post's answer is kept with its receipt, so it must not set a cookie of other games' links.
    shared = "&shared=1" if new.b else ""
    return redirect(request, f"/p/{tokens['a']}/friendly/begin?friend={tokens['b']}{shared}")
