"""Whose each file is: by an LMS's names if it has them, or else by its folder."""

import re
from collections.abc import Collection
from pathlib import Path

from .. import Refusal
from .files import File
from .layouts import Found, Label, recognise

FOLDERS, ONE_STUDENT = "one folder per student", "one student"


def identify(
    path: Path, files: list[File], lessons: Collection[str], student: str | None
) -> tuple[str, list[Found | None]]:
    paths = [file.parts for file in files]
    if student is None and (known := recognise(files)):
        return known
    if student is None and path.is_file() and path.suffix.lower() != ".zip":
        # Everyone's file may be called after the lesson, so then its folder says whose it is.
        names = [path.stem, *(folder.name for folder in path.parents)]
        student = next(name for name in names if name not in lessons)
    if student is not None:
        return ONE_STUDENT, [(-1, Label(student))] * len(paths)
    at = _student_depth(paths, lessons)
    owners = [parts[at] if len(parts) > at + 1 else None for parts in paths]
    lesson = next((name for name in owners if name in lessons), None)
    if lesson:
        raise Refusal(
            f"{path.name} has a folder for the lesson {lesson} where a student's should be. "
            "Give the folder that holds one folder per student, or name the student with --student."
        )
    loose = {
        parts[-1]
        for parts in paths
        if len(parts) == at + 2 and _is_notebook(parts) and parts[-1][:-6] not in lessons
    }
    if len(set(owners) - {None}) == 1 and len(loose) > 1:  # more likely a class than one student
        return FOLDERS, [None] * len(paths)
    return FOLDERS, [
        (at, Label(re.sub(r"(?i)\.zip$", "", name))) if name else None for name in owners
    ]


def _is_notebook(parts: tuple[str, ...]) -> bool:
    return parts[-1].lower().endswith(".ipynb")


def _student_depth(paths: list[tuple[str, ...]], lessons: Collection[str]) -> int:
    """Skip folders that only wrap the class, as zipping a folder adds one."""
    notebooks = [parts for parts in paths if _is_notebook(parts)]
    at = 0
    while len({parts[at] for parts in notebooks if len(parts) > at + 1}) == 1:
        inside = {parts[at + 1] for parts in notebooks if len(parts) > at + 2}
        loose = sum(len(parts) == at + 2 for parts in notebooks)
        if any(name in lessons for name in inside) or len(inside) <= loose:
            break
        # One folder in one folder is a student's own tidiness, unless a class lies below.
        below = any(name in lessons for name in notebooks[0][at + 2 : -1])
        if len({parts[:-1] for parts in notebooks}) == 1 and not below:
            break
        at += 1
    return at
