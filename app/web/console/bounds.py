"""The limits of a model's fields, so that a form does not state them a second time."""

from functools import cache

from pydantic import BaseModel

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
