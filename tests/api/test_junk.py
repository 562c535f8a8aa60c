"""Junk in every field of every form and query that the pages offer: never a 500.

The suite spoils a seeded sample of each form. FUZZ=50 takes a larger one, with a new seed.
"""

import os
import random
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import pytest
from starlette.routing import compile_path

from tests.api.routes import ROUTES

LONG = int(os.environ.get("FUZZ", 0))
MISSING = None
JUNK = (
    *(MISSING, "", " ", "x", "-1", "0", "1.5", "1e999", "nan", "²", "true", "a\0b", "\r\nA: b"),
    *(str(2**31), str(2**63), "9" * 5000, "9999-12-31T23:59", "[]", '{"a": null}', "'\"<é💥%"),
)
PAGES = [route for route in ROUTES if not route.path.startswith(("/api/", "/openapi"))]
PATTERNS = [(route, compile_path(route.path)[0]) for route in PAGES]


class Offers(HTMLParser):
    """The forms of a page, and its links that have a query, as (method, address, fields)."""

    def __init__(self, address, html):
        super().__init__()
        self.address, self.found, self.fields, self.select = address, [], {}, None
        self.feed(html)

    def offer(self, method, target):
        parts = urlsplit(urljoin(self.address, target))
        fields = dict(parse_qsl(parts.query)) if method == "GET" else {}
        if not parts.netloc:
            query = f"?{parts.query}" if parts.query and method == "POST" else ""
            self.found.append((method, parts.path + query, fields))
        return fields

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value") or ""
        if tag == "form":
            self.fields = self.offer(given.get("method", "get").upper(), given.get("action", ""))
        elif "?" in (target := given.get("href") or given.get("hx-get") or ""):
            self.offer("GET", target)
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select:
            if "selected" in given or not self.fields.get(self.select):
                self.fields[self.select] = value
        elif tag in ("input", "textarea", "button") and name and name != "_key":
            if "required" in given and not value:
                value = "1" if given.get("type") == "number" else "Sample"
            if name not in self.fields or "checked" in given:
                self.fields[name] = value

    def handle_endtag(self, tag):
        if tag == "form":
            self.fields = {}


def role_for(route):
    return "player" if route.path.startswith("/p/") else "organiser"


def route_of(method, address):
    path = address.partition("?")[0]
    matches = [route for route, form in PATTERNS if route.method == method and form.match(path)]
    return min(matches, key=lambda route: route.path.count("{"), default=None)


@pytest.fixture(scope="module")
def offered(shared_world):
    """For each route, the forms and links that lead to it, in any scene."""
    world, offers, seen = shared_world, {}, set()
    for scene in world.scenes:
        for page in (route for route in PAGES if route.method == "GET"):
            address = page.address(world, role_for(page), scene)
            if address in seen or ".pdf" in address:
                continue
            seen.add(address)
            response = world.send(role_for(page), scene, "GET", address, params=page.fields)
            assert response.status_code < 500, f"{address} in the scene {scene}"
            if "html" in response.headers.get("content-type", ""):
                for method, target, fields in Offers(address, response.text).found:
                    forms = offers.setdefault(str(route_of(method, target)), {})
                    forms.setdefault(frozenset(fields), (target, fields))
    world.reset()
    return offers


def declared_queries(dependant):
    names = [parameter.alias for parameter in dependant.query_params]
    return names + [name for each in dependant.dependencies for name in declared_queries(each)]


def spoilt(fields, rng):
    """Copies of a form: with nothing in it, with junk throughout, and with junk in one field."""
    yield {}
    singles = [fields | {name: junk} for name in fields for junk in JUNK if name != "_csrf"]
    wholes = [dict.fromkeys(fields, junk) for junk in JUNK] if fields else []
    yield from rng.sample(wholes, min(len(wholes), len(JUNK) if LONG else 1))
    yield from rng.sample(singles, min(len(singles), LONG or 3))


def attempts(world, route, offered, rng):
    role = role_for(route)
    address = route.address(world, role)
    known = dict.fromkeys(declared_queries(world.served[str(route)].dependant)) | route.fields
    forms = list(offered.get(str(route), {}).values())
    forms = rng.sample(forms, min(len(forms), 4 if LONG else 2))
    for target, fields in [*forms, (address, known)] if known or not forms else forms:
        yield from ((target, each) for each in spoilt(fields, rng))
    names = compile_path(route.path)[2]
    wrong = [{name: junk} for name in names for junk in ("0", "-1", "9" * 30, "%F0%9F%92%A5")]
    for ids in rng.sample(wrong, len(wrong) if LONG else min(len(wrong), 1)):
        yield route.address(world, role, **ids), route.fields


@pytest.mark.parametrize("route", PAGES, ids=str)
def test_junk_is_never_a_fault(world, offered, route):
    rng, faults = random.Random(None if LONG else str(route)), []
    for address, fields in attempts(world, route, offered, rng):
        sent = {name: value for name, value in fields.items() if value is not MISSING}
        if route.method == "GET":
            address, options = f"{address}?{urlencode(sent)}"[:20_000], {}
        else:
            options = {"data": sent}
        response = world.send(role_for(route), route.scene, route.method, address, **options)
        if response.status_code >= 500:
            faults.append(f"{address[:200]} {str(sent)[:300]}")
        if route.method != "GET" and response.status_code < 400:
            world.reset()
    assert faults == []


def test_the_forms_were_found(offered):
    forms = offered["POST /console/events/{slug}/settings"]
    assert any({"name", "rounds", "time_zone"} <= fields for fields in forms)
    posts = {str(route) for route in PAGES if route.method == "POST"}
    assert len(posts & offered.keys()) > len(posts) / 2
