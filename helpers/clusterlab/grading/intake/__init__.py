"""Turn a download, a folder or one notebook into a list of who handed in what. Writes nothing."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from .. import Refusal
from .exchange import EXCHANGE_FILES, exchange_files, timestamp
from .files import File, list_files, open_zip
from .ids import safe_ids, safe_name
from .layouts import Found, Label
from .owners import FOLDERS, identify

NO_STUDENT = "its name does not say whose it is"
NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Handin:
    """One file from one student. It need not be a notebook."""

    student: str
    file: File
    label: Label
    layout: str
    lesson_hint: str | None = None
    time: datetime | None = None
    extras: dict[str, bytes] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return safe_name(self.label.name)

    @property
    def filename(self) -> str:
        return self.file.parts[-1]

    @property
    def order(self) -> tuple[datetime, int]:
        """The latest attempt sorts last. Files tie when nothing says which came later."""
        clock = self.label.clock.replace(tzinfo=UTC) if self.label.clock else NEVER
        return self.time or clock, self.label.attempt

    @property
    def origin(self) -> dict[str, Any]:
        """What late work and the feedback zip need to know later on."""
        label = self.label
        clock = label.clock.isoformat() if label.clock else None
        return {"lms": self.layout, "upload": label.upload, "clock": clock, "late": label.late}

    def read(self) -> bytes:
        """The file as it came. Raises `Refusal` if it cannot be read."""
        return self.file.read()


@dataclass(frozen=True)
class Intake:
    handins: list[Handin]
    unused: list[tuple[str, str]]  # (file, why)


def collect(path: Path, lessons: Collection[str], student: str | None = None) -> Intake:
    """List what was handed in under `path`. With `student`, all of it is that student's."""
    if not path.exists():
        raise Refusal(f"There is no file or folder called {path}.")
    listed = [inner for file in list_files(path) for inner in open_zip(file)]
    unused = _litter(listed)
    files = [file for file in listed if not file.litter]
    layout, found = identify(path.resolve(), files, lessons, student)
    ids = safe_ids(hit[1].student for hit in found if hit)
    beside = exchange_files(files) if layout == FOLDERS else {}

    handins = []
    for file, hit in zip(files, found, strict=True):
        if why := _why_unused(file, hit, layout):
            unused.append((str(file), why))
        elif hit and not (beside and file.parts[-1] in EXCHANGE_FILES):
            at, label = hit
            hint = next((part for part in file.parts[:-1] if part in lessons), None)
            nearest = (file.parts[:depth] for depth in range(at + 1, len(file.parts)))
            extras = next((beside[folder] for folder in nearest if folder in beside), {})
            time = timestamp(extras.get("timestamp.txt"), file)
            if time and not time.tzinfo:
                time, label = None, replace(label, clock=time)
            handins.append(Handin(ids[label.student], file, label, layout, hint, time, extras))
    if not handins:
        raise Refusal(_nothing_found(path, unused))
    return Intake(sorted(handins, key=lambda one: (one.student, one.order)), unused)


def _litter(files: list[File]) -> list[tuple[str, str]]:
    """A folder of it, such as .git, takes one line."""
    places = Counter(file.litter for file in files if file.litter)
    return [
        (place, "a system or backup file" if count == 1 else f"{count} system or backup files")
        for place, count in places.items()
    ]


def _why_unused(file: File, hit: Found | None, layout: str) -> str:
    if layout == "Brightspace" and not hit and file.parts[-1] == "index.html":
        return "Brightspace's list of the download"
    if not hit:
        return NO_STUDENT
    if layout == "Blackboard" and not hit[1].rest:
        return "Blackboard's receipt"
    return ""


def _nothing_found(path: Path, unused: list[tuple[str, str]]) -> str:
    lines = [f"  {file}: {why}" for file, why in unused[:20]]
    if len(unused) > 20:
        lines.append(f"  and {len(unused) - 20} more")
    return "\n".join(
        [
            f"Found no student's work in {path.name or path}.",
            *lines,
            "Give the zip as Canvas, Moodle, Blackboard or Brightspace made it, "
            "or a folder with one folder per student. For one student's files, add --student ID.",
        ]
    )
