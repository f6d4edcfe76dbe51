"""What can be asked of the generator for each size and variant."""

from ..grid import LEVELS
from ..rules import variant_words


def levels(size: int = 9, variant: "str | None" = None) -> "tuple[str, ...]":
    """The levels that this kind of grid has, easiest first. ValueError if there is no such kind."""
    words = variant_words(size, variant)
    if size == 4:  # So small a grid leaves no room for harder reasoning.
        return LEVELS[:3] if "killer" in words else LEVELS[:2]
    return LEVELS
