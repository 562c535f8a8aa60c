"""The site's download. The API's is here too, since the API's own layer draws no page."""

from fastapi import APIRouter, Response

from app.api.deps import Db, KnownCaller
from app.api.work import Work, download, gives_file
from app.web.console.desk import PREFIX, DeskDocuments
from app.web.site.build import build_site
from app.work.documents import Documents

router = APIRouter()
api_router = APIRouter(tags=["Files"])


@router.get(PREFIX + "/files/site.zip")
async def site(documents: DeskDocuments, slug: str) -> Response:
    return download(await documents.site(slug, build_site))


@api_router.get(
    "/events/{slug}/site.zip",
    **gives_file("Download the results as a site", "application/zip", 401, 403, 404),
)
async def download_site(work: Work, db: Db, actor: KnownCaller, slug: str) -> Response:
    """Static pages that start at `index.html` and need no server. They hold only what is public."""
    return download(await Documents(work, db, actor).site(slug, build_site))
