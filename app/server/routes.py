"""Mounts the API's routers and the pages'."""

from functools import cache

from fastapi import APIRouter
from starlette.routing import BaseRoute

from app.api import routers as api
from app.api.problems import responses
from app.web import routers as web


# FastAPI prepares a route again for each router that includes it, which takes a second in all.
# So routes are prepared once, and applications share them.
@cache
def routes() -> list[BaseRoute]:
    every = APIRouter()
    # Pages first: a router is prepared when a request first reaches it, and most are for pages.
    for router in web.ROUTERS:
        every.include_router(router, include_in_schema=False)
    for router in (*api.ROUTERS, *web.API_ROUTERS):
        every.include_router(router, prefix="/api/v1", responses=responses(413, 422, 503))
    return every.routes
