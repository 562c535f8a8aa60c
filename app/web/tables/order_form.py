"""What the generator and the open editor share in the form that asks for a table."""

from app.rules.army.fields import MAX_AGGRESSION
from app.rules.table.generator import DENSITIES, THEMES
from app.rules.table.layout import MAX_DEPTH, MAX_WIDTH, MIN_SIDE

DEFAULT_AGGRESSIONS = {"aggression.a": "1", "aggression.b": "2"}

CHOICES = {
    "aggressions": range(MAX_AGGRESSION + 1),
    "densities": {density: density.capitalize() for density in DENSITIES},
    "themes": {theme.id: theme.name for theme in THEMES.values()},
    "widths": {"min": MIN_SIDE, "max": MAX_WIDTH},
    "depths": {"min": MIN_SIDE, "max": MAX_DEPTH},
}
