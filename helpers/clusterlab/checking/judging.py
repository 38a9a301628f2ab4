"""Turn what a probe saw into verdicts. Observations come from the learner's process: trust none."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from . import mistakes
from .compare import brief
from .exercise import Case, Exercise, Given
from .mistakes import Mistake
from .plain import decode
from .probing import MAX_PRINTED
from .result import Result, Verdict
from .sketch import Sketch


def judge(exercise: Exercise, givens: Sequence[Given], observations: Any) -> Result:
    if not isinstance(observations, list) or len(observations) != len(exercise.cases):
        return Result.failed(exercise, mistakes.UNEXPECTED)
    verdicts = [
        _verdict(exercise, case, given, seen if isinstance(seen, dict) else {})
        for case, given, seen in zip(exercise.cases, givens, observations, strict=True)
    ]
    return Result(exercise.id, exercise.title, exercise.points, tuple(verdicts))


def _verdict(exercise: Exercise, case: Case, given: Given, seen: dict[str, Any]) -> Verdict:
    printed = str(seen.get("printed", ""))[:MAX_PRINTED]
    try:
        with np.errstate(all="ignore"):
            _judge_case(exercise, case, given, seen)
    except Mistake as raised:
        # A copy, since a shared constant would keep every traceback that it was raised through.
        mistake = replace(raised.with_traceback(None))
    except Exception as error:
        mistake = mistakes.UNEXPECTED.on(f"Reading it gave `{type(error).__name__}`.")
    else:
        return Verdict(case.name, case.weight, printed=printed)
    if seen.get("variables") and mistake.name != mistakes.UNFINISHED.name:
        mistake = mistakes.NOTEBOOK_VARIABLE.on(
            f"It reads {_names(seen['variables'])}. {mistake.detail}", mistake.sketch
        )
    mistake.detail = mistake.detail[:1000]
    if not (mistake.sketch and mistake.sketch.is_flat):
        mistake.sketch = Sketch.of_inputs(given.inputs().values())
    inputs = "\n\n".join(f"{name} =\n{brief(value)}" for name, value in given.inputs().items())
    return Verdict(case.name, case.weight, mistake, inputs, printed)


def _judge_case(exercise: Exercise, case: Case, given: Given, seen: dict[str, Any]) -> None:
    if "unfinished" in seen:
        name = seen["unfinished"]
        raise mistakes.UNFINISHED.on(
            f"`{name}` still has the line `raise NotImplementedError`." if name else ""
        )
    if "banned" in seen:
        raise mistakes.READY_MADE.on(f"Your code uses {_names(seen['banned'])}.")
    if "timeout" in seen:
        raise mistakes.TIMEOUT.on(f"It had {seen['timeout']:g} seconds.")
    if "error" in seen:
        error, line = seen["error"][:400].replace("`", "'"), seen["line"]
        known = {**exercise.errors, **case.errors}
        mistake = next((m for text, m in known.items() if re.search(text, error)), mistakes.ERROR)
        raise mistake.on(f"The line `{line}` raised `{error}`." if line else f"`{error}`.")
    case.judge(decode(seen["value"]), given)
    if exercise.keeps_inputs and seen["changed"]:
        raise mistakes.CHANGED_INPUT.on(f"After the call, {_names(seen['changed'])} was different.")


def _names(names: Any) -> str:
    return " and ".join(f"`{name}`" for name in names[:5]) if isinstance(names, list) else ""
