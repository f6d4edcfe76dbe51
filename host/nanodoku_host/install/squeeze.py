"""Makes a module smaller and quicker to load, without changing what it does, for a board's build.

A board's heap keeps every name that it has ever loaded, at 17 bytes or so, in a table that doubles
when it is full. The lines that stay keep their numbers, so that the compiler's complaints point
into the real source.
"""

import ast
import collections
import io
import re
import tokenize
from collections.abc import Collection, Iterable

_FLAG = "TYPE_CHECKING"
_PRIVATE = re.compile(r"\b_[A-Za-z]\w*")

# A board looks for these in its files first, which takes 1.5 ms. With a u before them it does not.
_BUILT_IN = {"array", "binascii", "collections", "json", "struct"}
# The compiler knows these by itself, wherever it compiles viper.
_VIPERS_OWN = {"micropython", "ptr8", "ptr16", "ptr32"}


def squeezed(source: str, private: Collection[str]) -> str:
    """`private` names may be changed, as no other file knows them."""
    module = ast.parse(source)
    lines = source.split("\n")
    for statement, replacement in (_for_mypy(module) | _imports(module)).items():
        first, last = statement.lineno, statement.end_lineno or statement.lineno
        neighbours = [other for other in module.body if other is not statement]
        if any(other.lineno == last or other.end_lineno == first for other in neighbours):
            return source  # Two statements share a line.
        kept = replacement.split("\n")
        lines[first - 1 : last] = kept + [""] * (last + 1 - first - len(kept))
    return _renamed("\n".join(lines), _short_names(module, private))


def private_names(sources: Iterable[str]) -> list[list[str]]:
    """For each file, the names with a first underscore that none of the others mentions."""
    names = [set(_PRIVATE.findall(source)) for source in sources]
    files = collections.Counter(name for own in names for name in own)
    return [sorted(name for name in own if files[name] == 1) for own in names]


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


def _short_names(module: ast.Module, private: Collection[str]) -> dict[str, str]:
    """_0, _1 and so on, which all modules then share, for the private names that this one makes."""
    made, kept = [], set()
    classes = {node.name for node in ast.walk(module) if isinstance(node, ast.ClassDef)}
    inherits = False  # From another module, whose short names this one's would hide
    for node in ast.walk(module):
        match node:
            case ast.Attribute(value=owner, attr=name) if not _is_name(owner, "self"):
                kept.add(name)  # It may be a driver's.
            case ast.Name(id=name, ctx=ast.Store()) | ast.Attribute(attr=name, ctx=ast.Store()):
                made.append(name)
            case ast.FunctionDef(name=name):
                made.append(name)
            case ast.ClassDef(name=name, bases=bases):
                made.append(name)
                inherits |= any(ast.unparse(base) not in classes for base in bases)
            case ast.Constant(value=str(text)):  # As for getattr
                kept.add(text)
            case ast.Assign(targets=[ast.Name(id=name)]) if _is_folded(node):
                kept.add(name)
    if inherits:
        kept |= {node.attr for node in ast.walk(module) if isinstance(node, ast.Attribute)}
    names = dict.fromkeys(name for name in made if name in private and name not in kept)
    return {name: f"_{number}" for number, name in enumerate(names)}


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
