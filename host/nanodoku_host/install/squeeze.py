"""Takes out of a module what only mypy and CPython need, before it is compiled for a board.

A board's heap keeps every name that a module imports or defines. The lines that stay keep their
numbers, so that the compiler's complaints point into the real source.
"""

import ast

_FLAG = "TYPE_CHECKING"


def squeezed(source: str) -> str:
    module = ast.parse(source)
    lines = source.split("\n")
    for statement, replacement in (_for_mypy(module) | _imports_of_const(module)).items():
        first, last = statement.lineno, statement.end_lineno or statement.lineno
        neighbours = [other for other in module.body if other is not statement]
        if any(other.lineno == last or other.end_lineno == first for other in neighbours):
            return source  # Two statements share a line.
        kept = replacement.split("\n")
        lines[first - 1 : last] = kept + [""] * (last + 1 - first - len(kept))
    return "\n".join(lines)


def _for_mypy(module: ast.Module) -> dict[ast.stmt, str]:
    """`TYPE_CHECKING = False` and the blocks that it guards, if it has no other use."""
    settings = [s for s in module.body if ast.unparse(s) == f"{_FLAG} = False"]
    blocks = [s for s in module.body if isinstance(s, ast.If) and _is_name(s.test, _FLAG)]
    if _mentions(module, _FLAG) > len(settings) + len(blocks):
        return {}
    dropped: dict[ast.stmt, str] = dict.fromkeys(settings, "")
    return dropped | {block: "\n".join(map(ast.unparse, block.orelse)) for block in blocks}


def _imports_of_const(module: ast.Module) -> dict[ast.stmt, str]:
    """Each import of `const`, rewritten without it, if the compiler folds every call away."""
    if _mentions(module, "const") > sum(map(_is_folded, ast.walk(module))):
        return {}
    rewritten: dict[ast.stmt, str] = {}
    for statement in module.body:
        if isinstance(statement, ast.ImportFrom):
            others = [alias for alias in statement.names if alias.name != "const" or alias.asname]
            if others != statement.names:
                shorter = ast.ImportFrom(statement.module, others, statement.level)
                rewritten[statement] = ast.unparse(shorter) if others else ""
    return rewritten


def _is_folded(node: ast.AST) -> bool:
    """Whether this is `NAME = const(...)`."""
    match node:
        case ast.Assign(targets=[ast.Name()], value=ast.Call(func=ast.Name(id="const"))):
            return True
    return False


def _is_name(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def _mentions(module: ast.Module, name: str) -> int:
    return sum(_is_name(node, name) for node in ast.walk(module))
