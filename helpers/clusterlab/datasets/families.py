"""Generate the capstone's tables. Each family holds one difficulty."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

TABLES = 5  # per family
NO_CLUSTER = -1

Clusters = list[np.ndarray]
Challenge = tuple[pd.DataFrame, np.ndarray]


def _blob(rng: Generator, n: int, center: Any, spread: float) -> np.ndarray:
    """Bell-shaped with its tails cut, so that every point plainly belongs to its cluster."""
    points = rng.normal(size=(4 * n, 2))
    return center + spread * points[np.hypot(*points.T) < 2.2][:n]


def _turned(rng: Generator, clusters: Clusters) -> Clusters:
    angle = np.radians(rng.uniform(35, 55) + 90 * rng.integers(4))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return [points @ turn for points in clusters]


def _round(rng: Generator, number: int) -> Clusters:
    """Equal blobs on a circle. Some share a value of each column, so both columns are needed."""
    k = (3, 4, 5, 6, 4)[number % TABLES]
    angles = 2 * np.pi * np.arange(k) / k
    return [_blob(rng, 200 // k, (np.cos(a), np.sin(a)), 0.075) for a in angles]


def _unequal(rng: Generator, number: int) -> Clusters:
    small = [_blob(rng, 30, (4.4, y), 0.13) for y in (-0.8, 0.8)]
    return _turned(rng, [_blob(rng, 150, (0, 0), 1), *small])


def _elongated(rng: Generator, number: int) -> Clusters:
    k = (3, 2, 3, 4, 2)[number % TABLES]
    stripes = [np.c_[_along(rng, 70, 10), rng.normal(1.9 * j, 0.08, 70)] for j in range(k)]
    return _turned(rng, stripes)


def _curved(rng: Generator, number: int) -> Clusters:
    a, b = _along(rng, 110, np.pi), _along(rng, 160, 2 * np.pi)
    if number % 2:
        shapes = [np.c_[np.cos(b), np.sin(b)], 0.4 * np.c_[np.cos(b), np.sin(b)][::2]]
    else:
        shapes = [np.c_[np.cos(a), np.sin(a)], np.c_[1 - np.cos(a), 0.25 - np.sin(a)]]
    return _turned(rng, [shape + rng.normal(0, 0.03, shape.shape) for shape in shapes])


def _along(rng: Generator, n: int, length: float) -> np.ndarray:
    """Random places on a line, one in each nth of it, so that chance leaves no gap."""
    return (np.arange(n) + rng.random(n)) * length / n


def _shapeless(rng: Generator, n: int, d: int) -> np.ndarray:
    """Independent columns, flat and bell-shaped in turn."""
    return np.column_stack(
        [rng.normal(0, 0.7, n) if column % 3 == 2 else rng.uniform(-1, 1, n) for column in range(d)]
    )


SHAPES = {
    "mixed units": _round,
    "unequal sizes": _unequal,
    "elongated": _elongated,
    "curved": _curved,
    "outliers": _round,
    "useless columns": _round,
    "pure noise": _round,
}
FAMILIES = list(SHAPES)


def draw(family: str, rng: Generator, number: int, plain: bool = False) -> Challenge:
    """A table and its true labels. With `plain`, its clusters without the family's difficulty."""
    clusters = SHAPES[family](rng, number)
    points = np.vstack(clusters)
    truth = np.repeat(np.arange(len(clusters)), [len(cluster) for cluster in clusters])
    n = len(points)
    match "" if plain else family:
        case "mixed units":
            points = points * [10 ** rng.uniform(2, 4), 10 ** rng.uniform(-1, 0)]
        case "outliers":  # a sensor that now and then reports nonsense
            wild = rng.choice(n, 8, replace=False)
            points[wild, 1] = np.geomspace(100, 3000, 8) * rng.choice([-1, 1], 8)
            truth[wild] = NO_CLUSTER
        case "useless columns":
            points = np.c_[points, 2 * _shapeless(rng, n, 6)]
        case "pure noise":
            points, truth = _shapeless(rng, n, 2 + number % 2), np.full(n, NO_CLUSTER)
    rows, d = rng.permutation(n), points.shape[1]
    points = points[rows][:, rng.permutation(d)] * rng.uniform(1, 20) + rng.uniform(0, 100, d)
    return pd.DataFrame(points, columns=[f"x{column}" for column in range(d)]), truth[rows]
