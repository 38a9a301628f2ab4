"""What an exercise is, and how an answer is probed and then judged."""

from .compare import (
    Suspects,
    all_differ,
    as_array,
    as_frame,
    as_labels,
    as_number,
    as_series,
    as_tuple,
    brief,
    close,
    diagnose,
    expect_close,
    same_partition,
)
from .exercise import PUBLIC_SEED, Case, Exercise, Given, Lesson, call
from .judging import judge
from .mistakes import Mistake, explained
from .probing import observe
from .result import Result, Verdict
from .sketch import Sketch

__all__ = [
    "PUBLIC_SEED",
    "Case",
    "Exercise",
    "Given",
    "Lesson",
    "Mistake",
    "Result",
    "Sketch",
    "Suspects",
    "Verdict",
    "all_differ",
    "as_array",
    "as_frame",
    "as_labels",
    "as_number",
    "as_series",
    "as_tuple",
    "brief",
    "call",
    "close",
    "diagnose",
    "expect_close",
    "explained",
    "judge",
    "observe",
    "same_partition",
]
