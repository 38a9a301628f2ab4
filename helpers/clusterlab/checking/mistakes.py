"""A named mistake, and the ones that an answer to any exercise can make."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from .sketch import Sketch


@dataclass(eq=False)
class Mistake(Exception):
    """What a judge raises.

    `name` and `message` are the same for every input, so they may be shown for a secret case and
    counted across a class. Whatever depends on the input goes in `detail` and `sketch`.
    """

    name: str
    message: str
    detail: str = ""
    sketch: Sketch | None = None

    def on(self, detail: str = "", sketch: Sketch | None = None) -> "Mistake":
        """This mistake, with what happened on one input."""
        return replace(self, detail=detail, sketch=sketch)


@contextmanager
def explained(preface: str = "", sketch: Sketch | None = None) -> Iterator[None]:
    """Add a sentence, a picture or both to any mistake that is raised inside."""
    try:
        yield
    except Mistake as mistake:
        raise mistake.on(f"{preface} {mistake.detail}".strip(), sketch) from None


UNFINISHED = Mistake("unfinished", "Write your answer where the TODO is, then run that cell again.")
ERROR = Mistake("error", "Your code stopped with an error.")
TIMEOUT = Mistake(
    "timeout",
    "Your code ran for too long and was stopped. Is there a loop whose end never comes?",
)
READY_MADE = Mistake(
    "ready-made",
    "This exercise asks you to write the method yourself, not to call a ready-made version.",
)
NOTEBOOK_VARIABLE = Mistake(
    "notebook-variable",
    "Your code reads a variable of the notebook, but the check brings data of its own. "
    "Use only what is passed in, or kept on `self`.",
)
CHANGED_INPUT = Mistake(
    "changed-input",
    "Your code changed its input, which the caller still needs. Build a new value, or copy first.",
)
NO_RETURN = Mistake("no-return", "Your code gave back `None`. Is a `return` missing?")
WRONG_TYPE = Mistake("wrong-type", "The result is not the kind of value that the task asks for.")
WRONG_SHAPE = Mistake("wrong-shape", "The result does not have the shape that the task asks for.")
NOT_FINITE = Mistake(
    "not-finite",
    "The result holds NaN or infinity. Look for a division by zero, or the mean of no rows.",
)
WRONG_VALUES = Mistake("wrong-values", "The result is not the expected one.")
UNEXPECTED = Mistake(
    "unexpected-result",
    "The check could not read your result. Compare it with what the task says to return.",
)
