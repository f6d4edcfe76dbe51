"""Works out what a deploy must change on a board, before anything is changed."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from nanodoku_host.install import build, disk, ownership, trial
from nanodoku_host.install.ownership import Fingerprint

LIBRARY = "lib/nanodoku/"
PACKS = "puzzles/"
MAIN = "main.py"
# main.py arrives under this name and is then renamed, so that no board starts half of one.
DRAFT = "lib/nanodoku/main.new"
_OURS_BY_NAME = {ownership.RECORD, trial.BARS, DRAFT}


@dataclass(frozen=True)
class Plan:
    """The steps, in their order."""

    remove: list[str]
    remove_folders: list[str]
    set_aside: dict[str, str]  # The user's files and folders that are in the way, with new names
    make_folders: list[str]
    copy: build.Tree
    main_backup: str | None  # The new name for the user's main.py


def make(wanted: build.Tree, found: disk.Listing, known: set[Fingerprint]) -> Plan:
    """How to get from the files found to those wanted. Only the known ones may be lost."""
    ours = {path for path, file in found.files.items() if _is_ours(path, file, wanted, known)}
    right = {path for path in wanted if found.files.get(path) == disk.File.of(wanted[path])}
    files = {path for path in found.files if path.startswith(LIBRARY)}
    wanted_folders = disk.folders_of(wanted)
    other_folders = {path for path in found.folders if path.startswith(LIBRARY)} - wanted_folders

    remove = (files & ours) - right
    if trial.BARS in wanted:
        remove.discard(trial.BARS)  # It is overwritten, so that no kernel is ever without its bar.

    their_files = files - ours
    their_folders = other_folders - disk.folders_of(path for path, _ in known)
    remove_folders = other_folders - their_folders - disk.folders_of(their_files | their_folders)

    # To an import, the folder x, x.py and x.mpy are one module, and the first hides the others.
    modules = {_module(path) for path in wanted} | wanted_folders
    staying = their_files | (other_folders - remove_folders)
    in_the_way = {path for path in staying if _module(path) in modules}
    packs = {path.lower() for path in wanted if path.startswith(PACKS)}  # FAT ignores case.
    in_the_way |= {path for path in found.files.keys() - ours if path.lower() in packs}
    in_the_way |= found.files.keys() & wanted_folders - remove

    copy = {path: content for path, content in wanted.items() if path not in right}
    main_backup, names = None, [*found.files, *found.folders]
    if MAIN in copy:
        copy[DRAFT] = copy.pop(MAIN)
        if MAIN in found.files and MAIN not in ours:
            main_backup = backup_name(MAIN, names)
    return Plan(
        remove=sorted(remove),
        remove_folders=sorted(remove_folders, reverse=True),
        set_aside={path: backup_name(path, names) for path in sorted(in_the_way)},
        make_folders=sorted(wanted_folders - found.folders),
        copy=copy,
        main_backup=main_backup,
    )


def _is_ours(path: str, file: disk.File, wanted: build.Tree, known: set[Fingerprint]) -> bool:
    if path in _OURS_BY_NAME or (path, file.crc) in known:
        return True
    # An interrupted deploy leaves the start of a file. So does a pack that has since grown.
    return path in wanted and path != MAIN and file == disk.File.of(wanted[path][: file.size])


def _module(path: str) -> str:
    return path.removesuffix(".py").removesuffix(".mpy")


def backup_name(path: str, others: Iterable[str]) -> str:
    taken = {name.lower() for name in others}  # FAT ignores case.
    numbered = (f"{path}.bak{number}" for number in itertools.count(2))
    names = itertools.chain([f"{path}.bak"], numbered)
    return next(name for name in names if name.lower() not in taken)
