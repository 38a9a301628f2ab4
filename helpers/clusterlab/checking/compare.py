"""Tools for judges. Each `as_` function returns the value in one form, or raises a mistake."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from .mistakes import NO_RETURN, NOT_FINITE, WRONG_SHAPE, WRONG_TYPE, WRONG_VALUES, Mistake
from .plain import Opaque

# What each known mistake would return. A function is called only when its result is needed.
Suspects = Mapping[Mistake, Any]


def brief(value: Any) -> str:
    """A value in a few lines at most."""
    if isinstance(value, pd.DataFrame | pd.Series):
        table = pd.DataFrame(value).head(8).iloc[:, :10]
        more = f"\n... {len(value)} rows in all" if len(value) > 8 else ""
        return table.to_string(float_format="{:.6g}".format, max_colwidth=30) + more
    if isinstance(value, np.ndarray):
        text = np.array2string(
            value, precision=4, threshold=30, separator=", ", suppress_small=True
        )
        return text if value.size <= 30 else f"{text}  shape {value.shape}"
    if isinstance(value, np.generic):
        value = value.item()
    return f"{value:.6g}" if isinstance(value, float) else repr(value)[:300]


def _wrong_type(got: Any, wanted: str) -> Mistake:
    if got is None:
        return NO_RETURN.on(f"Expected {wanted}.")
    kind = got.kind if isinstance(got, Opaque) else type(got).__name__
    return WRONG_TYPE.on(f"Expected {wanted}, and got a value of type `{kind}`.")


def _with_shape(array: np.ndarray, shape: tuple[int, ...] | None) -> np.ndarray:
    if shape is not None and array.shape != shape:
        wanted = f"shape {shape}" if shape else "a single number"
        raise WRONG_SHAPE.on(f"Expected {wanted}, and got shape {array.shape}.")
    return array


def as_array(got: Any, shape: tuple[int, ...] | None = None) -> np.ndarray:
    """Numbers in a list, array, Series or DataFrame, as a float array."""
    if got is not None and not isinstance(got, str):
        with suppress(TypeError, ValueError, OverflowError):
            return _with_shape(np.asarray(got, dtype=float), shape)
    raise _wrong_type(got, "a number" if shape == () else "numbers")


def as_number(got: Any) -> float:
    return float(as_array(got, ()))


def as_labels(got: Any, n: int) -> np.ndarray:
    """One label of any kind for each of n points."""
    if not isinstance(got, list | tuple | np.ndarray | pd.Series):
        raise _wrong_type(got, "a list, array or Series of labels")
    labels = _with_shape(
        np.fromiter(got, object) if isinstance(got, tuple) else np.array(got), (n,)
    )
    if pd.isna(labels).any():
        raise NOT_FINITE.on(f"{pd.isna(labels).sum()} of the {n} labels are missing.")
    return labels


def as_series(got: Any) -> pd.Series:
    if not isinstance(got, pd.Series):
        raise _wrong_type(got, "a pandas Series")
    return got


def as_frame(got: Any) -> pd.DataFrame:
    if not isinstance(got, pd.DataFrame):
        raise _wrong_type(got, "a pandas DataFrame")
    return got


def as_tuple(got: Any, *names: str) -> tuple[Any, ...]:
    """The several values of `return a, b`."""
    if not isinstance(got, tuple | list) or len(got) != len(names):
        raise _wrong_type(got, f"{len(names)} values, `{', '.join(names)}`")
    return tuple(got)


def close(a: Any, b: Any, rtol: float = 1e-6, atol: float = 1e-8) -> bool:
    """The same shape, and the same numbers but for rounding."""
    a, b = np.asarray(a, dtype=float), np.asarray(b, dtype=float)
    return a.shape == b.shape and np.allclose(a, b, rtol, atol, equal_nan=True)


def same_partition(a: Any, b: Any) -> bool:
    """The same groups, whatever they are called."""
    return np.array_equal(pd.factorize(np.asarray(a))[0], pd.factorize(np.asarray(b))[0])


def _result(suspect: Any) -> Any:
    return suspect() if callable(suspect) else suspect


_alike = partial(close, atol=1e-3)


def all_differ(truth: Any, suspects: Suspects, same: Callable[[Any, Any], Any] = _alike) -> bool:
    """Whether an input tells the right answer and each known mistake apart."""
    results = [truth, *map(_result, suspects.values())]
    return not any(same(a, b) for a, b in combinations(results, 2))


def diagnose(
    got: Any, suspects: Suspects, same: Callable[[Any, Any], bool] = close
) -> Mistake | None:
    """The first known mistake that would have returned `got`."""
    for mistake, suspect in suspects.items():
        with suppress(ValueError, IndexError, ZeroDivisionError):  # it cannot run on this input
            if same(got, _result(suspect)):
                return mistake
    return None


def expect_close(
    got: Any,
    expected: Any,
    suspects: Suspects | None = None,
    rtol: float = 1e-6,
    atol: float = 1e-8,
) -> None:
    """Pass if the numbers agree. Otherwise name the suspect that explains them, if one does."""
    expected = np.asarray(expected, dtype=float)
    got = as_array(got, None if expected.ndim or got is not None else ())
    if close(got, expected, rtol, atol):
        return
    known = diagnose(got, suspects or {}, lambda a, b: close(a, b, rtol, atol))
    if got.shape != expected.shape:
        shapes = f"Expected shape {expected.shape}, and got shape {got.shape}."
        raise (known or WRONG_SHAPE).on(shapes)
    at = tuple(np.argwhere(~np.isclose(got, expected, rtol, atol, equal_nan=True))[0].tolist())
    where = f" at position {list(at)}" if at else ""
    digits = 6 if f"{expected[at]:.6g}" != f"{got[at]:.6g}" else 15
    detail = f"Expected {expected[at]:.{digits}g}{where}, and got {got[at]:.{digits}g}."
    raise (known or (WRONG_VALUES if np.isfinite(got[at]) else NOT_FINITE)).on(detail)
