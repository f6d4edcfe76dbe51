"""What can be asked of the generator for each size and variant."""

from ..rules import variant_words

_LEVELS = ("beginner", "easy", "medium", "hard", "diabolical")


def levels(size: int = 9, variant: "str | None" = None) -> "tuple[str, ...]":
    """The levels that this kind of grid has, easiest first. ValueError if there is no such kind."""
    words = variant_words(size, variant)
    if size == 4:  # So small a grid leaves no room for harder reasoning.
        return _LEVELS[:3] if "killer" in words else _LEVELS[:2]
    return _LEVELS


def check_level(size: int, variant: "str | None", level: "str | None") -> None:
    offered = levels(size, variant)
    if level and level not in offered:
        kind = "%d by %d %s" % (size, size, variant or "grid")
        raise ValueError("the levels of a %s are %s" % (kind, ", ".join(offered)))
