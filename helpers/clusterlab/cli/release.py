"""Commands that write what is handed out or uploaded."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()
release = typer.Typer(help="Write what you hand out or upload.", no_args_is_help=True)
app.add_typer(release, name="release")

Output = Annotated[
    Path, typer.Option("--output", "-o", file_okay=False, help="The folder to write to.")
]


@release.command()
def colab(output: Output) -> None:
    """One self-contained notebook per lesson, to upload to Colab."""
    from clusterlab.grading.course import Course
    from clusterlab.grading.release.handouts import write_colab

    course = Course.find()
    written = write_colab(course, output)
    print(f"Wrote {len(written)} notebooks to {output}, to upload to Colab.")
    for master in course.masters:
        if master.checks and master.files:
            print(f"{master.name} does not carry {', '.join(master.files)}: hand that out too.")


@release.command()
def kit(output: Output) -> None:
    """A ZIP file for a student's own computer, with no solutions."""
    from clusterlab.grading.course import Course
    from clusterlab.grading.release.handouts import write_kit

    print(f"Wrote {write_kit(Course.find(), output)}.")


@release.command()
def gradescope(
    output: Output, lesson: Annotated[str | None, typer.Option(help="Only this lesson.")] = None
) -> None:
    """One autograder ZIP file per lesson, to upload to Gradescope. It holds the solutions."""
    from clusterlab.grading.course import Course
    from clusterlab.grading.release.gradescope import write_bundle

    course = Course.find()
    for path in write_bundle(course, output, lesson and course.lesson_named(lesson)):
        print(f"Wrote {path}.")
    print("Each holds its lesson's solutions: upload it as the autograder, and never hand it out.")
