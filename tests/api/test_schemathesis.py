"""Schemathesis over the whole description, with real ids and tokens: no 500 and no mismatch.

The suite makes a short, seeded run. A long one has a new seed, and adds PostgreSQL:

    FUZZ=50 pytest -s -o faulthandler_timeout=0 tests/api/test_{schemathesis,junk}.py
"""

import os
import random
import re
from collections import Counter, defaultdict

import pytest
import schemathesis
from schemathesis.engine import events, from_schema

from tests.api.world import open_world

LONG = int(os.environ.get("FUZZ", 0))
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)
CONFIG = {
    "seed": random.randrange(2**32) if LONG else 1944,
    "checks": {"enabled": False} | {check: {"enabled": True} for check in CHECKS},
    "generation": {"mode": "all", "max-examples": LONG or 4, "database": "none", "no-shrink": True},
    "phases": {"coverage": {"enabled": bool(LONG)}, "stateful": {"enabled": False}},
    "suppress-health-check": ["all"],
    "continue-on-failure": True,
    "request-timeout": 60,
    "cache": {"enabled": False},
}
CALLERS = ("organiser",) * 6 + ("player",) * 3 + ("public",)
STATELESS = re.compile(r"/tools/(?!battalion)|/aids/(?!combat-hq|efs|rules)")

pytestmark = [pytest.mark.both_databases] if LONG else []


class RealCaller:
    """Mostly puts things that exist in place of generated ids, and undoes each change."""

    def __init__(self, world):
        self.world, self.rng = world, random.Random(CONFIG["seed"])
        self.statuses = defaultdict(Counter)

    def make_real(self, case):
        first = case.operation.label not in self.statuses
        role = "organiser" if first else self.rng.choice(CALLERS)
        scene = "reported" if first else self.rng.choice(list(self.world.scenes))
        if first and "/friendlies/" in case.path:
            role, scene = "player", "friendly"
        ids = self.world.ids(case.path, role, scene)
        for name in case.path_parameters:
            is_choice = name in ("side", "sheet", "kind", "proposal")
            if first or (not is_choice and self.rng.random() < 0.9):
                case.path_parameters[name] = ids[name]
        for fields in (case.body, case.query):
            for name in ("revision", "players", "number"):
                if isinstance(fields, dict) and name in fields and self.rng.random() < 0.7:
                    fields[name] = ids[name]
        if case.path.endswith("/stream"):
            case.path_parameters["slug"] = "unknown"  # A real stream never ends.
        case.headers.pop("Authorization", None)
        case.headers.update(self.world.headers(role, scene, case.path))

    def undo(self, case, response):
        self.statuses[case.operation.label][response.status_code] += 1
        stateless = case.method == "GET" or STATELESS.search(case.path)
        if not stateless and response.status_code < 400:
            self.world.reset()


@pytest.fixture
def caller(settings):
    with open_world(settings.model_copy(update={"snapshots_kept": 0})) as world:
        caller = RealCaller(world)

        @schemathesis.hook
        def before_call(context, case, kwargs):
            caller.make_real(case)

        @schemathesis.hook
        def after_call(context, case, response):
            caller.undo(case, response)

        yield caller
        schemathesis.hooks.unregister_all()


def faults_in(event):
    if isinstance(event, events.NonFatalError):
        yield f"{event.label}: {event.value!r}"
    elif isinstance(event, events.FatalError | events.Interrupted):
        yield repr(event)
    elif isinstance(event, events.ScenarioFinished):
        failed = [c.failure_info for cs in event.recorder.checks.values() for c in cs]
        for info in {info.failure: info for info in failed if info}.values():
            yield f"{event.label}: {str(info.failure)[:500]}\n{info.code_sample[:1500]}"


def test_no_fault_and_no_mismatch(caller):
    config = schemathesis.Config.from_dict(CONFIG)
    schema = schemathesis.openapi.from_url(f"{caller.world.url}/openapi.json", config=config)
    if not caller.world.db.is_sqlite:
        schema = schema.exclude(path_regex=STATELESS)
    faults = []
    for event in from_schema(schema).execute():
        for fault in faults_in(event):
            print(fault)
            faults.append(fault)
    print(f"Seed {CONFIG['seed']}:", sum(caller.statuses.values(), Counter()))
    assert len(faults) == 0, "The output has each fault, with a command that repeats it."

    operations = [each.ok().label for each in schema.get_all_operations()]
    turned_away = [label for label in operations if set(caller.statuses[label]) <= {401, 403, 404}]
    assert [label for label in turned_away if not label.endswith("/stream")] == []
