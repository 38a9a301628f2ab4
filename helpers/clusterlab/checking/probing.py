"""Run an answer on the inputs of each case. In grading, this is all that runs beside it."""

import builtins
import copy
import io
import random
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from clusterlab.deadline import SECONDS, Stopped, within

from .exercise import Case, Exercise, Given
from .plain import encode
from .reading import failing_frame, notebook_variables, ready_made

MAX_PRINTED = 2_000

Observation = dict[str, Any]


def observe(
    exercise: Exercise, answer: Any, givens: Sequence[Given], seconds: float | None = SECONDS
) -> list[Observation]:
    """What the answer did on each case, as JSON. Each case may take `seconds`; None is untimed."""
    if answer is None or answer is ...:
        return [{"unfinished": ""} for _ in givens]
    if used := ready_made(answer, exercise.banned, exercise.method):
        return [{"banned": used} for _ in givens]
    variables = notebook_variables(answer, exercise.method)
    observations: list[Observation] = []
    for case, given in zip(exercise.cases, givens, strict=True):
        if observations and "timeout" in observations[-1]:
            observations.append({"timeout": seconds})  # one wait is enough
            continue
        with _quietly() as printed:
            seen = _observe_case(case, answer, given.for_probe(), seconds)
        observations.append(seen | {"printed": printed.getvalue(), "variables": variables})
    return observations


def _observe_case(case: Case, answer: Any, given: Given, seconds: float | None) -> Observation:
    lent = copy.deepcopy(given)
    before = lent.inputs()

    def probe() -> Any:
        return encode(case.probe(answer, lent))

    try:
        value = probe() if seconds is None else within(seconds, probe)
    except Stopped:
        return {"timeout": seconds}
    except (Exception, SystemExit) as error:
        frame = failing_frame(error)
        if isinstance(error, NotImplementedError) and frame and "raise" in (frame.line or "raise"):
            return {"unfinished": frame.name}
        return {
            "error": f"{type(error).__name__}: {error}"[:400],
            "line": (frame.line or "")[:200] if frame else "",
        }
    changed = [name for name, old in given.inputs().items() if _differs(old, before[name])]
    return {"value": value, "changed": changed}


def _differs(old: Any, new: Any) -> bool:
    if isinstance(old, pd.DataFrame | pd.Series):
        return not old.equals(new)
    return isinstance(old, np.ndarray | list | dict) and repr(encode(old)) != repr(encode(new))


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_PRINTED - self.tell())])
        return len(text)


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("nobody is there to answer input() during a check")


def _figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


@contextmanager
def _quietly() -> Iterator[_Printed]:
    """Catch what the answer prints, make it repeatable, and leave the notebook as it was."""
    printed, figures, ask = _Printed(), _figures(), builtins.input
    states = random.getstate(), np.random.get_state()
    random.seed(0)
    np.random.seed(0)
    builtins.input = _no_input
    try:
        with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield printed
    finally:
        builtins.input = ask
        random.setstate(states[0])
        np.random.set_state(states[1])
        for number in _figures() - figures:
            sys.modules["matplotlib.pyplot"].close(number)
