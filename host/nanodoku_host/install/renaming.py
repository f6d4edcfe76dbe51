"""Chooses short names for a build, which many files can then share.

A board keeps every name that it has ever loaded, and an ESP32 takes 9 KB more at the 1,261st.
A name is changed only where nothing but the compiler can know it:

- a private name, unless it is also asked of another object than `self`, which may be a driver;
- a global or an argument that only inner files have, unless it is also an attribute or a keyword.

A name that stands in a string stays, and so does any of machine code, which tools look up.
"""

import ast
import builtins
import itertools
from collections.abc import Iterator, Mapping


def short_names(sources: Mapping[str, str], inner: set[str]) -> dict[str, dict[str, str]]:
    """For each file of a program, _0, _1 and so on in place of its names.

    A name becomes the same in every file. Two become the same only if no file has both, counting
    the files of its base classes. No program imports from the `inner` files.
    """
    trees = {path: ast.parse(source, path) for path, source in sources.items()}
    words = {path: set(_words(tree)) for path, tree in trees.items()}
    changed = {word for own in words.values() for word in own if _is_private(word)}
    changed |= {name for path in inner for name in _globals_and_arguments(trees[path])}
    for path, tree in trees.items():
        changed -= set(_fixed(tree)) | set(path.removesuffix(".py").split("/"))
        if path not in inner:
            changed -= {word for word in words[path] if not _is_private(word)}
    changed -= {"self", *dir(builtins), *(name for name in changed if name.startswith("__"))}

    families = [set().union(*map(words.__getitem__, _lineage(path, trees))) for path in trees]
    numbers: dict[str, int] = {}
    for name in sorted(changed):
        taken = {numbers.get(other) for family in families if name in family for other in family}
        numbers[name] = next(number for number in itertools.count() if number not in taken)
    return {
        path: {name: f"_{numbers[name]}" for name in sorted(own & changed)}
        for path, own in words.items()
    }


def _is_private(name: str) -> bool:
    return name.startswith("_") and name[1:2].isalpha()


def _words(tree: ast.AST) -> Iterator[str]:
    """Every identifier."""
    for node in ast.walk(tree):
        if not isinstance(node, ast.Constant):
            yield from (value for _, value in ast.iter_fields(node) if isinstance(value, str))


def _globals_and_arguments(tree: ast.Module) -> Iterator[str]:
    yield from (node.arg for node in ast.walk(tree) if isinstance(node, ast.arg))
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield statement.name
        elif isinstance(statement, ast.Assign):
            yield from _words(statement.targets[0])


def _fixed(tree: ast.Module) -> Iterator[str]:
    """The names that this file keeps any file from changing."""
    comments = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        match node:
            case ast.Constant(value=str(text)) if node not in comments:
                yield from text.replace(".", " ").split()  # As for getattr or a namedtuple
            case ast.Attribute(value=owner, attr=name):
                if not _is_private(name) or ast.unparse(owner) != "self":
                    yield name
            case ast.keyword(arg=str(name)):
                yield name
            case ast.Import() | ast.ImportFrom(level=0) | ast.JoinedStr():
                yield from _words(node)
            case ast.ClassDef(body=members):  # The runtime may call a method that we never name.
                for member in members:
                    names = [member.name] if isinstance(member, ast.FunctionDef) else []
                    yield from (name for name in names if not _is_private(name))
            case ast.FunctionDef(name=name, decorator_list=[decorator]):
                if ast.unparse(decorator).startswith("micropython."):
                    yield from _words(node)
            case ast.Assign(value=ast.Call(func=ast.Name(id="const"))):
                yield from _words(node)  # With an underscore, the compiler leaves nothing of it.


def _lineage(path: str, trees: Mapping[str, ast.Module]) -> list[str]:
    """This file, and each that has a class with the name of one of its classes' ancestors."""
    classes = {
        file: [node for node in tree.body if isinstance(node, ast.ClassDef)]
        for file, tree in trees.items()
    }
    lineage = [path]
    for member in lineage:
        bases = {word for made in classes[member] for base in made.bases for word in _words(base)}
        homes = [file for file in classes if any(made.name in bases for made in classes[file])]
        lineage += [home for home in homes if home not in lineage]
    return lineage
