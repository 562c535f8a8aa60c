"""The limits of a model's fields, so that a form does not state them a second time."""

from functools import cache

from pydantic import BaseModel

from app.rules.army.selection import CustomBattalion, CustomCompany
from app.rules.names import Note
from app.rules.scoring import Points
from app.services.entries.players import NewPlayer

_ATTRIBUTES = {"maxLength": "maxlength", "minimum": "min", "maximum": "max"}


@cache
def bounds_of(*models: type[BaseModel]) -> dict[str, dict[str, int]]:
    """By field, as attributes of its input: `ui.field("name", "Name", **bounds.name)`."""
    return {
        name: {
            attribute: kind[keyword]
            for kind in field.get("anyOf", [field])
            for keyword, attribute in _ATTRIBUTES.items()
            if keyword in kind
        }
        for model in models
        for name, field in model.model_json_schema()["properties"].items()
    }


class _Answer(BaseModel):
    answer: Note


_IN_MACROS = {
    "entry": (NewPlayer, _Answer),
    "battalion": (CustomBattalion,),
    "company": (CustomCompany,),
    "totals": (Points,),
}


def shared_bounds(form: str) -> dict[str, dict[str, int]]:
    """For the fields of a macro that many pages use, so that no route need pass them."""
    return bounds_of(*_IN_MACROS[form])
