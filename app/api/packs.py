"""Packs of army lists."""

from dataclasses import asdict
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, ConfigDict, Field

from app.api.deps import Db, KnownCaller, Upload
from app.api.problems import responses
from app.api.work import takes_file
from app.files.pack import read_pack_file
from app.rules.army import Pack, parse_pack
from app.rules.terms import Side
from app.services.packs import pack_readiness, pack_removal, packs

router = APIRouter(tags=["Packs"])

_EXAMPLE_FILE = """\
format = 1
id = "club"
name = "Club lists"
nations = [{ id = "germany", name = "Germany", side = "axis" }]
divisions = [{ id = "de-infantry", nation = "germany", name = "Infantry Division" }]

[[battalions]]
id = "de-grenadier"
division = "de-infantry"
name = "Grenadier Battalion"
upgrades = 4
aggression = 1
quality = "regular"
morale = 8
companies = [{ id = "hq", name = "Battalion HQ", stands = 3, hq = true }]
"""
_EXAMPLE: dict[str, Any] = {
    "id": "club",
    "name": "Club lists",
    "version": 1,
    "created_at": "2026-05-02T09:00:00Z",
}
_LISTED: dict[str, Any] = {**_EXAMPLE, "missing_sides": ["allied"]}


class PackHeading(BaseModel):
    model_config = ConfigDict(from_attributes=True, json_schema_extra={"examples": [_EXAMPLE]})

    id: str
    name: str
    version: int
    created_at: datetime


class ListedPack(PackHeading):
    model_config = ConfigDict(json_schema_extra={"examples": [_LISTED]})

    missing_sides: list[Side] = Field(
        description="The sides that have no battalion. No event can use a pack that lacks both."
    )


class PackList(BaseModel):
    model_config = ConfigDict(json_schema_extra={"examples": [{"packs": [_LISTED]}]})

    packs: list[ListedPack]


class PackContent(Pack):
    """A pack with the keys of its file, and its version."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{**parse_pack(_EXAMPLE_FILE).data(), "version": 1}]}
    )

    version: int


@router.post(
    "/packs",
    status_code=201,
    summary="Upload a pack",
    responses=responses(401, 403),
    openapi_extra=takes_file("text/plain", {"type": "string"}, _EXAMPLE_FILE),
)
def upload_pack(db: Db, actor: KnownCaller, body: Upload) -> PackHeading:
    """The body is a pack's TOML or workbook. Changed content becomes the pack's next version;
    events keep the version they have. A refusal lists every fault in `problems`."""
    return PackHeading.model_validate(packs.save_pack(db, actor, read_pack_file(body)))


@router.get("/packs", summary="List the packs")
def list_packs(db: Db) -> PackList:
    return PackList(
        packs=[
            ListedPack(**asdict(each.summary), missing_sides=each.missing_sides)
            for each in pack_readiness.list_readiness(db)
        ]
    )


@router.get("/packs/{id}", summary="Read a pack", responses=responses(404))
def read_pack(
    db: Db,
    id: Annotated[str, Path(examples=[packs.DEFAULT_PACK])],
    version: Annotated[int | None, Query(ge=1, description="The latest if left out.")] = None,
) -> PackContent:
    summary, pack = packs.read_pack(db, id, version)
    return PackContent(**dict(pack), version=summary.version)


@router.delete(
    "/packs/{id}", summary="Delete a pack", status_code=204, responses=responses(401, 403, 404, 409)
)
def delete_pack(db: Db, actor: KnownCaller, id: Annotated[str, Path(examples=["club"])]) -> None:
    """Every version goes, after a snapshot of the database. The starter pack is refused, and so is
    one that an event uses or has lists or games from: `detail` names the events."""
    pack_removal.delete_pack(db, actor, id)
