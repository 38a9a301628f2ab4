"""Keeping nbgrader's gradebook in step with source/ and with what was graded.

`Gradebook`'s own methods commit after every cell. These work on its session instead, so that a
submission is one transaction.
"""

import json
import re
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader import api, dbutil, utils
from sqlalchemy import create_engine, inspect, select, text

from . import storage
from .master import Master
from .records import Entry


def connect(url: str, course_id: str) -> api.Gradebook:
    """Stamps a new database first: nbgrader would start `alembic` for that, which takes seconds
    and fails unless the environment is activated."""
    engine = create_engine(url)
    with engine.begin() as db:
        if set(inspect(db).get_table_names()) <= {"alembic_version"}:
            db.execute(
                text(
                    "CREATE TABLE IF NOT EXISTS alembic_version (version_num VARCHAR(32) NOT NULL)"
                )
            )
            db.execute(text("DELETE FROM alembic_version"))
            db.execute(text("INSERT INTO alembic_version VALUES (:head)"), {"head": _schema()})
    engine.dispose()
    return api.Gradebook(url, course_id)


def _schema() -> str:
    """The one migration that no other follows."""
    scripts = "\n".join(
        path.read_text("utf-8") for path in Path(dbutil.ALEMBIC_DIR, "versions").glob("*.py")
    )
    revisions, followed = (
        set(re.findall(rf"(?m)^{name} = ['\"](\w+)", scripts))
        for name in ("revision", "down_revision")
    )
    (head,) = revisions - followed
    return head


def sync(gradebook: api.Gradebook, master: Master, archive: Path) -> list[str]:
    """Make the gradebook's cells those of the master, keeping marks, comments and the due date.

    Manual marks of a cell that is gone are saved under `archive`. Returns what to tell the user.
    """
    db = gradebook.db
    assignment = gradebook.update_or_create_assignment(master.lesson)
    notebook = next((one for one in assignment.notebooks if one.name == master.name), None)
    if notebook is None:
        notebook = api.Notebook(name=master.name, assignment=assignment)
        db.add(notebook)
    notebook.kernelspec = json.dumps(master.notebook.metadata.get("kernelspec", {}))

    wanted = _cells(master)
    cells = [*notebook.grade_cells, *notebook.solution_cells, *notebook.task_cells]
    existing = {(type(cell), cell.name): cell for cell in cells + notebook.source_cells}
    _follow_rename(existing, wanted)
    notices = []
    for (kind, name), cell in existing.items():
        if (kind, name) in wanted:
            continue
        if kind is not api.SourceCell:
            notices += _drop_marks(gradebook, cell, archive / master.lesson)
        db.delete(cell)
    for (kind, name), values in wanted.items():
        cell = existing.get((kind, name)) or kind(notebook=notebook)
        for key, value in {"name": name, **values}.items():
            setattr(cell, key, value)
        db.add(cell)
    if wanted.keys() != existing.keys():
        db.flush()
        db.expire_all()
        for submission in assignment.submissions:
            _complete(gradebook, submission)
    db.commit()
    return notices


def _cells(master: Master) -> dict[tuple[Any, str], dict[str, Any]]:
    """What nbgrader's SaveCells would store."""
    wanted: dict[tuple[Any, str], dict[str, Any]] = {}
    for solved, given in zip(master.notebook.cells, master.template.cells, strict=True):
        if not (name := given.metadata.get("nbgrader", {}).get("grade_id")):
            continue
        if utils.is_grade(given) or utils.is_task(given):
            kind = api.GradeCell if utils.is_grade(given) else api.TaskCell
            points = float(given.metadata.nbgrader.points)
            wanted[kind, name] = {"max_score": points, "cell_type": given.cell_type}
        if utils.is_solution(given):
            wanted[api.SolutionCell, name] = {}
        cell = given if utils.is_solution(given) else solved  # tests keep their hidden parts
        wanted[api.SourceCell, name] = {
            "cell_type": cell.cell_type,
            "locked": utils.is_locked(cell),
            "source": cell.source,
            "checksum": utils.compute_checksum(cell),
        }
    return wanted


def _follow_rename(
    existing: dict[tuple[Any, str], Any], wanted: dict[tuple[Any, str], Any]
) -> None:
    """A written question whose id changed, and nothing else, keeps its marks."""
    gone, new = (
        [name for kind, name in ours.keys() - theirs.keys() if kind is api.SourceCell]
        for ours, theirs in ((existing, wanted), (wanted, existing))
    )
    if len(gone) == len(new) == 1:
        kinds = (api.GradeCell, api.SolutionCell)
        if all((kind, gone[0]) in existing and (kind, new[0]) in wanted for kind in kinds):
            for kind in (*kinds, api.SourceCell):
                existing[kind, new[0]] = existing.pop((kind, gone[0]))


def _drop_marks(gradebook: api.Gradebook, cell: Any, archive: Path) -> list[str]:
    grades = gradebook.db.query(api.Grade).filter_by(cell_id=cell.id).all()
    comments = gradebook.db.query(api.Comment).filter_by(cell_id=cell.id).all()
    manual = [one.to_dict() for one in grades if one.manual_score is not None or one.extra_credit]
    manual += [one.to_dict() for one in comments if one.manual_comment]
    for row in (*grades, *comments):
        gradebook.db.delete(row)
    if not manual:
        return []
    data = json.dumps(manual, indent=1).encode()
    path = archive / f"{cell.name}-{storage.digest(data)[:8]}.json"
    storage.write(path, data)
    return [f"Cell {cell.name} is gone from source/. What was entered for it is kept in {path}."]


def _complete(gradebook: api.Gradebook, submission: api.SubmittedAssignment) -> None:
    """Give a submission the rows that it lacks."""
    have = {one.notebook.id: one for one in submission.notebooks}
    for notebook in submission.assignment.notebooks:
        mine = have.get(notebook.id) or api.SubmittedNotebook(
            notebook=notebook, assignment=submission
        )
        gradebook.db.add(mine)
        for kind, rows, cells in (
            (api.Grade, mine.grades, notebook.grade_cells),
            (api.Comment, mine.comments, notebook.solution_cells),
        ):
            present = {row.cell_id for row in rows}
            rows.extend(
                kind(cell_id=cell.id)
                for cell in cells + notebook.task_cells
                if cell.id not in present
            )


@dataclass(frozen=True)
class Mark:
    score: float | None  # None: a person marks it
    answer: str  # a digest of what was marked


def marks_of(notebook: NotebookNode) -> tuple[dict[str, Mark], set[str]]:
    """The marks in an executed notebook, by cell, and the answers that were left blank."""
    marks, blank, answer = {}, set(), ""
    for cell in notebook.cells:
        name = cell.metadata.get("nbgrader", {}).get("grade_id")
        if utils.is_solution(cell):
            answer = storage.digest(" ".join(cell.source.split()).encode())
            if cell.metadata.nbgrader.get("checksum") == utils.compute_checksum(cell):
                blank.add(name)
        if utils.is_grade(cell):
            try:
                marks[name] = Mark(utils.determine_grade(cell)[0], answer)
            except (ValueError, KeyError):  # a plain test that returned more than it is worth
                marks[name] = Mark(None, answer)
    return marks, blank


class Writer:
    """Stores the submissions of one run. The masters must have been synced."""

    def __init__(self, gradebook: api.Gradebook):
        self.db = gradebook.db
        self.db().expire_on_commit = False  # or the lesson's cells are read again for each student
        self.gradebook = gradebook
        self._assignments: dict[str, api.Assignment] = {}

    def store(
        self, entry: Entry, marks: dict[str, Mark], blank: set[str], before: Entry | None
    ) -> list[str]:
        """Returns the cells whose manual mark was given to a different answer."""
        mine = self._notebook(entry)
        names = {
            cell.id: cell.name for cell in mine.notebook.grade_cells + mine.notebook.solution_cells
        }
        answers = before.answers if before else {}
        pending = set(before.doubts.values()) if before else set()
        changed = []
        for grade in mine.grades:
            if (name := names.get(grade.cell_id)) is None:
                if grade.manual_score is None:  # a task, which only a person marks
                    grade.auto_score, grade.needs_manual_grade = None, True
                continue
            mark = marks[name]
            if grade.manual_score is None:
                grade.needs_manual_grade = mark.score is None or name in entry.doubts.values()
            elif answers.get(name, mark.answer) != mark.answer or (
                name in pending and grade.needs_manual_grade
            ):
                grade.needs_manual_grade = True
                changed.append(name)
            else:
                grade.needs_manual_grade = False
            grade.auto_score = mark.score
        for comment in mine.comments:
            comment.auto_comment = "No response." if names.get(comment.cell_id) in blank else None
        self._describe(mine, entry, before)
        self.db.commit()
        # Let go of the submission, so that memory does not grow with the class.
        assignment = self._assignments[entry.lesson]
        for owner in (assignment, *assignment.notebooks):
            self.db.expire(owner, ["submissions"])
        return changed

    def update(self, entry: Entry, before: Entry) -> None:
        """For a file that needs no regrading, but came with another time or other files."""
        self._describe(self._notebook(entry), entry, before)
        self.db.commit()

    def _describe(self, mine: api.SubmittedNotebook, entry: Entry, before: Entry | None) -> None:
        if entry.time:
            mine.assignment.timestamp = datetime.fromisoformat(entry.time).replace(tzinfo=None)
        elif before and before.received != entry.received:
            mine.assignment.timestamp = None  # the time was the earlier file's
        doubts, earlier = _general_doubts(entry), _general_doubts(before)
        # A doubt has been put to a person only if this same file was graded to the end.
        raised = before and before.fingerprint and before.received == entry.received
        if doubts - earlier if raised else doubts:
            mine.flagged = True
        elif earlier and not doubts:
            mine.flagged = False

    def _notebook(self, entry: Entry) -> api.SubmittedNotebook:
        if entry.lesson not in self._assignments:
            self._assignments[entry.lesson] = self.gradebook.find_assignment(entry.lesson)
        assignment = self._assignments[entry.lesson]
        student = self.db.get(api.Student, entry.student)
        if student is None:
            student = api.Student(id=entry.student)
            self.db.add(student)
        if entry.name and not (student.first_name or student.last_name):
            student.last_name = entry.name  # a name cannot be split reliably, so it stays whole
        submission = (
            self.db.query(api.SubmittedAssignment)
            .filter_by(assignment_id=assignment.id, student_id=entry.student)
            .one_or_none()
        )
        with self.db.no_autoflush:
            if submission is None:
                submission = api.SubmittedAssignment(assignment=assignment, student=student)
                self.db.add(submission)
                _complete(self.gradebook, submission)
                # As in nbgrader, the other notebooks of an assignment are 0 until they arrive.
                for other in submission.notebooks:
                    for grade in other.grades if other.notebook.name != entry.notebook else ():
                        grade.auto_score, grade.needs_manual_grade = 0, False
        return next(one for one in submission.notebooks if one.notebook.name == entry.notebook)


def _general_doubts(entry: Entry | None) -> set[str]:
    if entry is None:
        return set()
    return {*entry.file_doubts, *(reason for reason, cell in entry.doubts.items() if not cell)}


@dataclass
class State:
    flagged: bool
    unmarked: set[str] = field(default_factory=set)  # cells that wait for a person
    ungraded: bool = False  # a test was added after the notebook was graded


def states(
    gradebook: api.Gradebook, lesson: str | None = None
) -> dict[tuple[str, str, str], State]:
    """By student, lesson and notebook."""
    submitted, notebook, grade = api.SubmittedAssignment, api.SubmittedNotebook, api.Grade
    query = (
        select(submitted.student_id, api.Assignment.name, api.Notebook.name, notebook.flagged)
        .select_from(notebook)
        .join(submitted, notebook.assignment_id == submitted.id)
        .join(api.Notebook, notebook.notebook_id == api.Notebook.id)
        .join(api.Assignment, submitted.assignment_id == api.Assignment.id)
    )
    if lesson:
        query = query.where(api.Assignment.name == lesson)
    found = {tuple(row[:3]): State(bool(row[3])) for row in gradebook.db.execute(query)}
    by_hand = {
        (cell.notebook_id, cell.name)
        for kind in (api.SolutionCell, api.TaskCell)
        for cell in gradebook.db.query(kind)
    }
    waiting = (
        query.add_columns(api.BaseCell.notebook_id, api.BaseCell.name, grade.auto_score)
        .add_columns(grade.manual_score)
        .join(grade, grade.notebook_id == notebook.id)
        .join(api.BaseCell, grade.cell_id == api.BaseCell.id)
        .where(grade.needs_manual_grade)
    )
    for *key, _, notebook_id, cell, auto, manual in gradebook.db.execute(waiting):
        state = found[tuple(key)]
        state.unmarked.add(cell)
        if auto is None and manual is None and (notebook_id, cell) not in by_hand:
            state.ungraded = True
    return found
