"""The API's description, at /openapi.json and /docs."""

from collections.abc import Iterator
from typing import Any

from fastapi import FastAPI
from fastapi.dependencies.models import Dependant
from fastapi.encoders import jsonable_encoder
from fastapi.responses import FileResponse
from fastapi.routing import RouteContext, iter_route_contexts

from app.api.deps import require_token
from app.api.problems import ProblemDocument
from app.paths import TEMPLATES
from app.server.examples import answer_examples

Json = dict[str, Any]

INTRODUCTION = """
Events, pairings, results and standings for Command Decision tournaments.

Public things can be read from any origin with no token. For the rest send
`Authorization: Bearer TOKEN`: an organiser's, from Accounts in the console, or the one that a
player is given on registering. An organiser can do all that a judge can. Below, an open padlock
marks a route that is waiting for a token.

Errors are `application/problem+json` (RFC 9457). Rule numbers such as P7 are those of
[the rules](/rules).
"""

_TAGS = {
    "Events": "Settings, and the stream that tells a display when to fetch.",
    "Players": "Registration, lists and places.",
    "Rounds": "Pairing, drafts and the clock.",
    "Friendlies": "Games for two friends, with no event and no judge.",
    "Games": "Sides and results. The two seats of a game are `a` and `b`.",
    "Standings": "Cheap to poll, with an ETag.",
    "Judging": "Calls, penalties and the audit log.",
    "Rulings": "An event's own additions to the rules.",
    "Set-up": "Laying a table out move by move, and terrain that is kept all day.",
    "Packs": "Army lists.",
    "Prizes": "Computed, voted for or named, and revealed one at a time.",
    "People": "One human's entries across events, and his rating.",
    "Seasons": "A chosen set of events, with one table.",
    "Statistics": "How battalions and upgrades have fared.",
    "Printing": "PDFs, on A4 or Letter paper.",
    "Files": "Import and export.",
    "Webhooks": "An event's news, sent to Discord, Slack or a program of your own.",
    "Tools": "Stateless and public: the same code that events use.",
    "Aids": "Dice calculators and the rule book. Public.",
    "Combat HQ": "A tracker for one game, open to whoever holds its token.",
    "Eastern Front Series": "A planner for one game, open to whoever holds its token.",
}
_PARAMETERS = {
    "slug": {"description": "The event's, as given when it was created.", "example": "winter-open"},
    "game_id": {"description": "A game's `id`, from its round.", "example": 7},
    "player_id": {"description": "A player's `id`.", "example": 3},
}


class DescribedApp(FastAPI):
    """Completes the description that FastAPI makes from the routes."""

    _described: Json | None = None

    def openapi(self) -> Json:
        description = super().openapi()
        if description is not self._described:
            _complete(description, self)
            self._described = description
        return description


def docs_page() -> FileResponse:
    """FastAPI's own page loads its script from the internet, which a hall does not have."""
    return FileResponse(TEMPLATES / "api-docs.html", media_type="text/html")


def _complete(description: Json, app: FastAPI) -> None:
    components, answers = description["components"], answer_examples()
    for route, operation in _operations(description, app):
        operation["operationId"] = route.name
        if "security" in operation and not _needs_token(route.dependant):
            operation["security"].insert(0, {})
        for parameter in operation.get("parameters", ()):
            parameter.update(_PARAMETERS.get(parameter["name"], {}))
        _add_examples(route, operation, answers)
        _share_errors(operation["responses"], components.setdefault("responses", {}))

    for schema in components["schemas"].values():
        schema.pop("examples", None)
        _pairs_as_arrays(schema)
    # No route has this as its response model, but every error refers to it.
    problem = ProblemDocument.model_json_schema(ref_template="#/components/schemas/{model}")
    components["schemas"].update(problem.pop("$defs") | components["schemas"])
    components["schemas"]["ProblemDocument"] = problem
    description["tags"] = [{"name": name, "description": text} for name, text in _TAGS.items()]


def _operations(description: Json, app: FastAPI) -> Iterator[tuple[RouteContext, Json]]:
    for route in iter_route_contexts(app.routes):
        operations = description["paths"].get(route.path_format, {})
        for method in route.methods or ():
            if operation := operations.get(method.lower()):
                yield route, operation


def _needs_token(dependant: Dependant) -> bool:
    return dependant.call is require_token or any(map(_needs_token, dependant.dependencies))


def _add_examples(route: RouteContext, operation: Json, answers: Json) -> None:
    """FastAPI drops every null from an example, so each is taken afresh from where it was given."""
    if route.body_field:
        given = route.body_field.field_info
        example = given.examples[0] if given.examples else _model_example(given.annotation)
        _set_example(operation["requestBody"], example)

    status, model = route.status_code or 200, route.response_model
    content = route.responses.get(status, {}).get("content", {})
    example = (
        content.get("application/json", {}).get("example")
        or answers.get(operation["operationId"])
        or answers.get(getattr(model, "__name__", ""))
        or _model_example(model)
    )
    _set_example(operation["responses"][str(status)], example)


def _model_example(model: object) -> object:
    extra = getattr(model, "model_config", {}).get("json_schema_extra") or {}
    return next(iter(extra.get("examples", ())), None)


def _set_example(body: Json, example: object) -> None:
    if example is not None and (media := body.get("content", {}).get("application/json")):
        media["schema"].pop("examples", None)
        media["example"] = jsonable_encoder(example)


def _pairs_as_arrays(node: object) -> None:
    """Many tools misread `prefixItems`. A pair of like things can be described without it."""
    if isinstance(node, dict):
        first, *others = node.get("prefixItems") or [None]
        if first and all(other == first for other in others):
            node["items"] = node.pop("prefixItems")[0]
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        _pairs_as_arrays(child)


def _share_errors(responses: Json, shared: Json) -> None:
    """Each error is described once, and the routes refer to it."""
    for status in sorted(responses):
        response = responses.pop(status)
        if int(status) >= 400:
            name = response["description"].title().replace(" ", "")
            if shared.setdefault(name, response) == response:
                response = {"$ref": f"#/components/responses/{name}"}
        responses[status] = response
