"""An example answer that a route gives itself. The sample event's are in `server/examples.py`."""

from typing import Any


def example_answer(example: object, status: int = 200) -> dict[int | str, dict[str, Any]]:
    """For a route's decorator: `responses=responses(404) | example_answer(…)`."""
    return {status: {"content": {"application/json": {"example": example}}}}
