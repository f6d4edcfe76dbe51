"""Makes a module smaller and quicker to load, without changing what it does, for a board's build.

A board's heap keeps every name that it has ever loaded, at 17 bytes or so, in a table that doubles
when it is full. The lines that stay keep their numbers, so that the compiler's complaints point
into the real source.
"""

import ast
import io
import tokenize
from collections.abc import Sequence

_FLAG = "TYPE_CHECKING"

# A board looks for these in its files first, which takes 1.5 ms. With a u before them it does not.
_BUILT_IN = {"array", "binascii", "collections", "json", "struct"}
# The compiler knows these by itself, wherever it compiles viper.
_VIPERS_OWN = {"micropython", "ptr8", "ptr16", "ptr32"}


def squeezed(source: str, names: dict[str, str]) -> str:
    """`names` are this file's of `renaming.short_names`."""
    module = ast.parse(source)
    lines = source.split("\n")
    for statement, replacement in (_for_mypy(module) | _imports(module)).items():
        first, last = statement.lineno, statement.end_lineno or statement.lineno
        neighbours = [other for other in module.body if other is not statement]
        if any(other.lineno == last or other.end_lineno == first for other in neighbours):
            return _renamed(source, names)  # Two statements share a line.
        kept = replacement.split("\n")
        lines[first - 1 : last] = kept + [""] * (last + 1 - first - len(kept))
    return _renamed("\n".join(lines), names)


def _for_mypy(module: ast.Module) -> dict[ast.stmt, str]:
    """`TYPE_CHECKING = False` and the blocks that it guards, if it has no other use."""
    settings = [s for s in module.body if ast.unparse(s) == f"{_FLAG} = False"]
    blocks = [s for s in module.body if isinstance(s, ast.If) and _is_name(s.test, _FLAG)]
    if _mentions(module, _FLAG) > len(settings) + len(blocks):
        return {}
    dropped: dict[ast.stmt, str] = dict.fromkeys(settings, "")
    return dropped | {block: "\n".join(map(ast.unparse, block.orelse)) for block in blocks}


def _imports(module: ast.Module) -> dict[ast.stmt, str]:
    """Each import without the names that only the compiler needs, and straight from a built-in."""
    needless = set()
    if _mentions(module, "const") == sum(map(_is_folded, ast.walk(module))):
        needless.add("const")
    if _is_all_in_viper(module):
        needless |= _VIPERS_OWN
    rewritten: dict[ast.stmt, str] = {}
    for statement in module.body:
        match statement:
            case ast.ImportFrom(module=home, names=names, level=level):
                kept = [alias for alias in names if alias.asname or alias.name not in needless]
                if kept != names or (home in _BUILT_IN and not level):
                    home = f"u{home}" if home in _BUILT_IN and not level else home
                    shorter = ast.ImportFrom(home, kept, level)
                    rewritten[statement] = ast.unparse(shorter) if kept else ""
            case ast.Import(names=[ast.alias(name=name, asname=None)]) if name in _BUILT_IN:
                rewritten[statement] = f"import u{name} as {name}"
    return rewritten


def _is_all_in_viper(module: ast.Module) -> bool:
    """Whether viper's own words stand only in its functions."""
    return not any(
        _mentions(statement, word)
        for statement in module.body
        if not ast.unparse(statement).startswith("@micropython.viper")
        for word in _VIPERS_OWN
    )


def _renamed(source: str, names: dict[str, str]) -> str:
    lines = source.split("\n")
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(source).readline))):
        if token.type == tokenize.NAME and token.string in names:
            (number, start), (_, end) = token.start, token.end
            line = lines[number - 1]
            lines[number - 1] = line[:start] + names[token.string] + line[end:]
    return "\n".join(lines)


def _is_folded(node: ast.AST) -> bool:
    """Whether this is `NAME = const(...)`."""
    match node:
        case ast.Assign(targets=[ast.Name()], value=ast.Call(func=ast.Name(id="const"))):
            return True
    return False


def _is_name(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def _mentions(tree: ast.AST, name: str) -> int:
    return sum(_is_name(node, name) for node in ast.walk(tree))


# An .mpy file starts with four bytes, the number of its names, the number of its constants, and the
# names. Each is its doubled length, its text and a 0; or an odd number, for one that is built in.


def names_in(code: bytes) -> list[bytes]:
    file = io.BytesIO(code[4:])
    count, _ = _read_number(file), _read_number(file)
    lengths = (_read_number(file) for _ in range(count))
    return [file.read(length // 2 + 1)[:-1] for length in lengths if length % 2 == 0]


def with_names(empty: bytes, names: Sequence[bytes]) -> bytes:
    """An empty module's file, with these names before its own. Its code refers to none."""
    file = io.BytesIO(empty[4:])
    count, constants = _read_number(file), _read_number(file)
    table = b"".join(_number(2 * len(name)) + name + b"\0" for name in names)
    return empty[:4] + _number(count + len(names)) + _number(constants) + table + file.read()


def _read_number(file: io.BytesIO) -> int:
    """Seven bits to a byte, the highest first. All bytes but the last have their top bit set."""
    value, byte = 0, 0x80
    while byte & 0x80:
        [byte] = file.read(1)
        value = (value << 7) | (byte & 0x7F)
    return value


def _number(value: int, top_bit: int = 0) -> bytes:
    higher = _number(value >> 7, 0x80) if value >> 7 else b""
    return higher + bytes([top_bit | (value & 0x7F)])
