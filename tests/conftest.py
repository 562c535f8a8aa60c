pytest_plugins = [
    "tests.fixtures.databases",
    "tests.fixtures.browser",
    "tests.fixtures.pages",
    "tests.fixtures.hall",
    "tests.fixtures.laptop",
    "tests.fixtures.receivers",
    "tests.fixtures.tiers",
]
