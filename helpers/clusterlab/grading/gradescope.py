"""Write a Gradescope autograder for each lesson, and be the program that it runs."""

import json
import shutil
import sys
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement

from . import Refusal, storage
from .course import CONFIG, Course
from .generate import faults
from .records import UNREADABLE
from .release.wheel import student_wheel

# Gradescope's default container has 768 MB and 10 minutes; the grader itself takes part of both.
LIMITS = {"memory_mb": 300, "notebook_seconds": 300, "output_mb": 10, "notebook_mb": 20}

SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
bundle=$(cd "$(dirname "$0")" && pwd)
home=${{CLUSTERLAB_HOME:-/opt/clusterlab}}
umask 022

apt-get update
apt-get install -y python3-pip libseccomp2
# Ubuntu's own Python may be too old. Student code must be able to read the one that uv fetches.
python3 -m pip install --target "$home/uv" uv
export UV_PYTHON_INSTALL_DIR="$home/python"
"$home/uv/bin/uv" venv --python {python} "$home/venv"
"$home/uv/bin/uv" pip install --python "$home/venv" --compile-bytecode --link-mode copy \\
    -r "$bundle/requirements.txt" "$bundle"/clusterlab-*.whl
cp -r "$bundle/grading" "$home"/venv/lib/python*/site-packages/clusterlab/
chmod -R a+rX "$home"
"""
RUN = """\
#!/usr/bin/env bash
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
# Gradescope runs a copy of this file from /autograder; the original is in source/.
[ -d "$root/submission" ] || root=$(dirname "$root")
mkdir -p "$root/results"
chmod 700 "$root/source" "$root/submission" "$root/results"
export CLUSTERLAB_OTHER_USER=1 OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
home=${CLUSTERLAB_HOME:-/opt/clusterlab}
exec "$home/venv/bin/python" -P -m clusterlab.grading.gradescope "$root"
"""


def write_bundle(course: Course, out_dir: Path, lesson: str | None = None) -> list[Path]:
    """One zip for each lesson, as Gradescope has one autograder for each assignment."""
    masters = course.masters_of(lesson) if lesson else course.masters
    masters = [master for master in masters if master.checks]
    if not masters:
        raise Refusal(f"There is no clusterlab lesson in {course.folder('source')}.")
    if found := [f"{one.path}: {fault}" for one in masters for fault in faults(one.notebook)]:
        raise Refusal("\n".join(found))
    grading = Path(__file__).parent
    limits = LIMITS | course.settings.limits
    shared = dict([student_wheel()]) | {
        "setup.sh": SETUP.format(python="{}.{}".format(*sys.version_info)).encode(),
        "run_autograder": RUN.encode(),
        "requirements.txt": "".join(f"{pin}\n" for pin in _pins()).encode(),
        f"course/{CONFIG}": f"c.Clusterlab.jobs = 1\nc.Clusterlab.limits = {limits}\n".encode(),
        "course/.clusterlab/secret": course.secret,  # so that the marks are the same as here
    }
    for path in sorted(grading.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            shared[f"grading/{path.relative_to(grading).as_posix()}"] = path.read_bytes()
    out_dir.mkdir(parents=True, exist_ok=True)
    written = []
    for master in masters:
        files = {master.path.name: master.path} | master.files
        own = {f"course/source/{master.lesson}/{n}": path.read_bytes() for n, path in files.items()}
        written.append(out_dir / f"{master.lesson}-gradescope.zip")
        with zipfile.ZipFile(written[-1], "w") as archive:
            for name, data in (shared | own).items():
                entry = zipfile.ZipInfo(name)
                entry.create_system = 3  # Unix, or the mode below is ignored
                entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return written


def _pins() -> list[str]:
    """The versions installed here, so that Gradescope judges with the same libraries."""
    pins = []
    for line in metadata.requires("clusterlab") or []:
        wanted = Requirement(line)
        linux = {"extra": "teach", "sys_platform": "linux", "platform_system": "Linux"}
        if wanted.name != "clusterlab" and (not wanted.marker or wanted.marker.evaluate(linux)):
            try:
                pins.append(f"{wanted.name}=={metadata.version(wanted.name)}")
            except metadata.PackageNotFoundError:  # needed on Linux only
                pins.append(f"{wanted.name}{wanted.specifier}")
    return pins


def results(root: Path) -> dict[str, Any]:
    """Grade root/submission in a private copy of the bundle's course."""
    from . import run
    from .standing import standings

    if not any(path.is_file() for path in (root / "submission").rglob("*")):
        return {"score": 0, "output": "No file was handed in. Upload the lesson's .ipynb file."}
    with tempfile.TemporaryDirectory() as private:
        course = Course(shutil.copytree(root / "source" / "course", Path(private, "course")))
        run.grade(course, root / "submission", student="student", feedback=False)
        with course.gradebook() as gradebook:
            one = max(standings(course, gradebook), key=lambda one: one.scored)
        [master] = course.masters
        order = [
            cell.metadata.get("nbgrader", {}).get("grade_id") for cell in master.notebook.cells
        ]
        by_hand = {
            meta["grade_id"]
            for cell in master.notebook.cells
            if (meta := cell.metadata.get("nbgrader", {})).get("solution") or meta.get("task")
        }
    if one.status == UNREADABLE:
        return {"score": 0, "output": "\n".join(["This could not be graded.", *one.notes])}
    if not one.scored:
        raise Refusal("\n".join(one.notes))
    tests = []
    for (_, name), mark in sorted(one.marks.items(), key=lambda pair: order.index(pair[0][1])):
        if name not in by_hand:
            result = one.results.get(name, {})
            tests.append(
                {
                    "name": result.get("title", name),
                    "score": mark.score,
                    "max_score": mark.max_score,
                    "status": "passed" if mark.score >= mark.max_score else "failed",
                    "output": result.get("message", ""),
                    "output_format": "text",  # it quotes the student's own values
                    "visibility": "visible",
                }
            )
    written = ["Written answers are marked by a person."] if len(tests) < len(one.marks) else []
    return {"output": "\n".join(one.notes + written), "output_format": "text", "tests": tests}


def main(root: Path) -> None:
    """A fault of ours writes no results, which Gradescope shows as an error and not as a 0."""
    try:
        found = results(root)
    except Refusal as refusal:
        sys.exit(str(refusal))
    storage.write(root / "results" / "results.json", json.dumps(found, indent=1).encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
