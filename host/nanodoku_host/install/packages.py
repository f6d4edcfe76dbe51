"""Writes the packages for mip from the tree: python -m nanodoku_host.install.packages"""

import json

import nanodoku
from nanodoku_host.install import boards, build

# Each package's file, the starts of the paths that it takes, and of those that it leaves out
PACKAGES = (
    ("package.json", ("",), ("console/", "archive.py")),
    (
        "package-solver.json",
        (
            "__init__.py",
            "parts/__init__.py",
            "grid.py",
            "solver.py",
            "kernels/__init__.py",
            "kernels/bands/",
        ),
        (),
    ),
)


def texts() -> dict[str, str]:
    """Each package, by the name of its file."""
    paths = (path.relative_to(build.LIBRARY).as_posix() for path in build.LIBRARY.rglob("*.py"))
    names = sorted(paths)
    return {
        file: _text(
            [name for name in names if name.startswith(taken) and not name.startswith(left)]
        )
        for file, taken, left in PACKAGES
    }


def _text(names: list[str]) -> str:
    urls = [json.dumps([f"nanodoku/{name}", f"firmware/nanodoku/{name}"]) for name in names]
    rows = ",\n    ".join(urls)
    return f'{{\n  "version": "{nanodoku.__version__}",\n  "urls": [\n    {rows}\n  ]\n}}\n'


if __name__ == "__main__":
    for file, text in texts().items():
        (boards.DATA / file).write_text(text)
