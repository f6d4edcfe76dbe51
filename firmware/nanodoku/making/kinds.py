"""What can be asked of the generator for each size and variant."""

from .. import parts
from ..grid import LEVELS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import rules
else:
    rules = parts.late("rules")


def levels(size: int = 9, variant: "str | None" = None) -> "tuple[str, ...]":
    """The levels that this kind of grid has, easiest first. ValueError if there is no such kind."""
    words = rules.variant_words(size, variant)
    if size == 4:  # So small a grid leaves no room for harder reasoning.
        return LEVELS[:3] if "killer" in words else LEVELS[:2]
    return LEVELS
