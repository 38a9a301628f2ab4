"""Read whose file it is, and when it came, from the names that each LMS gives."""

import math
import re
import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from .. import Refusal
from .files import File


@dataclass(frozen=True)
class Label:
    """What one file or folder name says."""

    student: str
    name: str = ""
    upload: str = ""  # how a feedback file's name must start to get back to this student
    clock: datetime | None = None  # on the LMS's wall clock: it names no time zone
    late: bool = False
    attempt: int = 0
    rest: str = ""  # the name that the student gave the file


def moodle(text: str) -> Label | None:
    match = re.fullmatch(r"(.*?)_(\d+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?", text)
    if not match:
        return None
    name, number, rest = match.groups("")
    # Moodle splits an uploaded name at underscores, so the student's name must have none.
    upload = f"{name.replace('_', ' ')}_{number}_assignsubmission_file_"
    return Label(number, name, upload, rest=rest)


def blackboard(text: str) -> Label | None:
    match = re.fullmatch(r"(.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)", text)
    if not match or "_" not in match[1]:
        return None
    clock = _clock(match[2], "%Y-%m-%d-%H-%M-%S")
    # `student` still starts with the assignment's title, which `_usernames` cuts off.
    return Label(match[1], "", f"{match[1]}_attempt_{match[2]}_", clock, rest=match[3] or "")


def brightspace(text: str) -> Label | None:
    match = re.fullmatch(
        r"(?P<all>(?P<id>\d+-\d+) - (?P<name>.+?) ?- (?P<day>\w+\.? \d{1,2}, \d{4}) "
        r"(?P<hour>\d{1,2})[:_]?(?P<minute>\d\d)\s?(?P<half>[AP]M))(?: - (?P<rest>.+))?",
        text,
    )
    if not match:
        return None
    when = f"{match['day'][:3]} {match['day'].split(' ', 1)[1]} {match['hour']}:{match['minute']}"
    clock = _clock(f"{when} {match['half']}", "%b %d, %Y %I:%M %p")
    return Label(match["id"], match["name"], f"{match['all']} - ", clock, rest=match["rest"] or "")


def canvas(text: str, typical: float | None = None) -> Label | None:
    """`typical` is the class's usual attachment id, which settles a name that reads two ways."""
    readings = _canvas_readings(text)
    if not readings:
        return None
    if typical:
        return min(readings, key=lambda label: abs(math.log((label.attempt or 1) / typical)))
    return next((label for label in readings if len(label.student) > 2), readings[0])


def _canvas_readings(text: str) -> list[Label]:
    if match := re.fullmatch(r"((LATE_)?anon_([A-Za-z0-9]+)_(\d{1,20})_)(.+)", text):
        upload, late, number, attempt, rest = match.groups()
        student = number if number.isdigit() else f"anon_{number}"
        return [Label(student, "", upload, None, bool(late), int(attempt), rest)]
    readings: list[Label] = []
    # The name may end in digits and the student's file may start with them.
    for match in re.finditer(r"(?=_(LATE_)?([1-9]\d{0,19})_([1-9]\d{0,19})_(.+))", text):
        late, number, attempt, rest = match.groups()
        name = text[: match.start()]
        label = Label(number, name, text.removesuffix(rest), None, bool(late), int(attempt), rest)
        if late:
            return readings or [label]
        if not readings or name == f"{readings[0].name}_{readings[0].student}":
            readings.append(label)
    # A typed answer or a link has no attachment.
    typed = re.fullmatch(r"(.*?)_(LATE_)?(\d+)_((?:text|link)\.html)", text)
    if typed and not readings:
        name, late, number, rest = typed.groups()
        return [Label(number, name, text.removesuffix(rest), None, bool(late), 0, rest)]
    return readings


def _clock(text: str, form: str) -> datetime | None:
    try:
        return datetime.strptime(text, form)
    except ValueError:
        return None


Found = tuple[int, Label]  # which part of the path, and what it says
Paths = Sequence[tuple[str, ...]]


def recognise(files: list[File]) -> tuple[str, list[Found | None]] | None:
    """The LMS whose names most of the download has, and each file's label."""
    paths = [file.parts for file in files]
    for lms, read in [
        ("Moodle", moodle),
        ("Blackboard", blackboard),
        ("Brightspace", brightspace),
        ("Canvas", canvas),
    ]:
        found = [_first(parts, read) for parts in paths]
        if not any(found):
            continue
        if lms == "Canvas":
            if not _is_canvas(paths, found):
                continue
            typical = statistics.median_low(hit[1].attempt or 1 for hit in found if hit)
            found = [
                hit and (hit[0], canvas(parts[hit[0]], typical) or hit[1])
                for parts, hit in zip(paths, found, strict=True)
            ]
        elif not _most_match(paths, found):
            continue
        if lms == "Blackboard":
            ids = _usernames([(hit[1], f) for hit, f in zip(found, files, strict=True) if hit])
        else:
            labels = [hit[1] for hit in found if hit]
            ids = _user_ids(labels) if lms == "Brightspace" else _same_ids(labels)
        return lms, [
            hit and (hit[0], replace(hit[1], student=ids[hit[1].student])) for hit in found
        ]
    return None


def _first(parts: tuple[str, ...], read: Callable[[str], Label | None]) -> Found | None:
    return next(((at, label) for at, part in enumerate(parts) if (label := read(part))), None)


def _most_match(paths: Paths, found: list[Found | None]) -> bool:
    """One student who names a file as an LMS would must not change how the class is read."""
    matched = {parts[: hit[0] + 1] for parts, hit in zip(paths, found, strict=True) if hit}
    folders = {parts[:-1] for parts in matched}
    others = {
        parts[:-1]
        for parts, hit in zip(paths, found, strict=True)
        if not hit and parts[-1].lower().endswith(".ipynb")
    }
    return () in folders or len(matched) > len(others - folders)


def _is_canvas(paths: Paths, found: list[Found | None]) -> bool:
    """Canvas's pattern is loose: `lab_1_2_final.ipynb` in every student's folder also fits it."""
    students = defaultdict(set)
    for parts, hit in zip(paths, found, strict=True):
        if hit:
            students[parts[: hit[0]]].add(hit[1].student)
    shared = sum(len(ids) > 1 for ids in students.values())
    return _most_match(paths, found) and (len(students) == 1 or 2 * shared >= len(students))


def _same_ids(labels: list[Label]) -> dict[str, str]:
    return {label.student: label.student for label in labels}


def _usernames(labelled: list[tuple[Label, File]]) -> dict[str, str]:
    """Cut off the title. Both it and a username may hold underscores, but a receipt tells which."""
    ids = dict(filter(None, (_receipt(label, file) for label, file in labelled if not label.rest)))
    titles = {text.removesuffix(username) for text, username in ids.items()}
    texts = {label.student for label, _ in labelled}
    for text in texts - set(ids):
        if title := max(filter(text.startswith, titles), key=len, default=""):
            ids[text] = text.removeprefix(title)
    return ids | _without_receipts(texts - set(ids))


def _without_receipts(texts: set[str]) -> dict[str, str]:
    """Take the title to be what the whole class shares."""
    by_title = defaultdict(list)
    for text in texts:
        by_title[text.split("_")[0]].append(text.split("_"))
    ids: dict[str, str] = {}
    for group in by_title.values():
        if len(group) == 1 and len(group[0]) > 2:
            raise Refusal(
                f"It is not clear where the username starts in {'_'.join(group[0])}. Give "
                "Blackboard's download with its .txt receipts, or name the student with --student."
            )
        shared = min(map(len, group)) - 1
        while len({tuple(words[:shared]) for words in group}) > 1:
            shared -= 1
        ids |= {"_".join(words): "_".join(words[shared:]) for words in group}
    return ids


def _receipt(label: Label, file: File) -> tuple[str, str] | None:
    """A receipt's first line ends with the username, in brackets."""
    with suppress(Refusal):
        line = file.read().partition(b"\n")[0].decode(errors="replace").strip()
        username = line.rpartition("(")[2].removesuffix(")")
        if username and label.student.endswith(f"_{username}"):
            return label.student, username
    return None


def _user_ids(labels: list[Label]) -> dict[str, str]:
    """The first number is the user's, unless two names share it."""
    names = defaultdict(set)
    for label in labels:
        names[label.student.split("-")[0]].add(label.name)
    users = {label.student: label.student.split("-")[0] for label in labels}
    return {both: user if len(names[user]) == 1 else both for both, user in users.items()}
