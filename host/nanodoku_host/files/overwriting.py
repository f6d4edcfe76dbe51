"""What a file of puzzles would lose if results were written over it."""

import os
import re
from collections.abc import Sequence
from itertools import islice

from nanodoku_host.errors import InputError
from nanodoku_host.files.reading import tables, text
from nanodoku_host.files.writing import COLUMNS


def refuse_loss(output: str | None, inputs: Sequence[str], solving: bool) -> None:
    """Raise InputError if the output is an input that holds more than its results will."""
    if not (output and os.path.isfile(output)):
        return
    if any(os.path.isfile(path) and os.path.samefile(path, output) for path in inputs):
        if lost := _lost(output, solving):
            raise InputError(f"{output} would lose {lost}: write the results to another file")


def _lost(path: str, solving: bool) -> str | None:
    with open(path, "rb") as stream:
        if (start := stream.read(text.CHUNK)).startswith(text.WORKBOOK):
            return "its workbook"
        (sheet,) = text.sheets(start, stream, path)
        lines = [line.text for line in islice(filter(None, sheet), 200)]
    keys = re.findall(r'"(\w+)"\s*:', "\n".join(lines).lower())
    if "board_us" in keys:  # Our own JSON
        return None
    table = None if keys else next(filter(None, map(tables.header, lines)), None)
    columns = [*dict.fromkeys(filter(None, table[1] if table else keys))]
    kept = [*COLUMNS] if "board_us" in columns else []
    kept += islice(filter(tables.PUZZLE.fullmatch, columns), 1)
    kept += islice(filter(tables.SOLUTION.fullmatch, columns), solving)
    kept += islice((name for name in tables.NAMES if name in columns), 1)
    own = ", ".join(column for column in columns if column not in kept)
    return own and f"its own {'columns' if table else 'keys'} ({own})"
