"""K-means by Lloyd's algorithm: assign, update, and repeat until no label changes."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from clusterlab.reference.distances import chunks
from clusterlab.reference.inputs import as_centers, as_count, as_table
from clusterlab.reference.runs import KMeansResult, Runs, beats
from clusterlab.reference.sketch import Sketch
from clusterlab.reference.slack import worth_skipping
from clusterlab.reference.starts import plus_plus


def kmeans(
    points: ArrayLike,
    k: int,
    init: str | ArrayLike = "k-means++",
    n_init: int = 10,
    max_iter: int = 300,
    seed: int | np.random.Generator | None = None,
) -> KMeansResult:
    """Split the rows of `points` into k clusters.

    Make `n_init` runs from k-means++ starts and return the one with the lowest inertia, or make
    one run if `init` is a (k, d) table of starting centroids. A run ends when no label changes,
    or after `max_iter` rounds. The same `seed` gives the same result.

    A centroid with no points stays where it is, and may win some back later. A point that is
    equally near to several centroids takes the lowest label.
    """
    points = np.ascontiguousarray(as_table(points, "points"))
    k = as_count(k, "k")
    n_init = as_count(n_init, "n_init")
    max_iter = as_count(max_iter, "max_iter")
    n = len(points)
    if k > n:
        raise ValueError(f"k is {k}, which is more clusters than there are points ({n})")

    if not isinstance(init, str):
        start = as_centers(init, "init", points)
        if len(start) != k:
            raise ValueError(f"init must have one row per cluster: it has {len(start)}, k is {k}")
        return lloyd(Sketch(points, k, start), start[None], max_iter)
    if init != "k-means++":
        raise ValueError(f'init must be "k-means++" or a table of centroids, but it is {init!r}')

    sketch = Sketch(points, k)
    batches = _batches(sketch, k, n_init, np.random.default_rng(seed))
    results = (lloyd(sketch, starts, max_iter) for starts in batches)
    return reduce(lambda best, new: new if beats(new.inertia, best.inertia) else best, results)


def lloyd(sketch: Sketch, starts: np.ndarray, max_iter: int) -> KMeansResult:
    """Run from all the (runs, k, d) starts side by side, and return the best run."""
    runs = Runs(sketch, starts)
    for _ in range(max_iter):
        runs.update_centers()
        runs.assign_points()
        if len(runs.going) == 0:
            break
    return runs.best()


def _batches(sketch: Sketch, k: int, n_init: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Yield the starts, in groups to be run side by side.

    On a small table the cost is in the calls to NumPy, so runs share them. On a large one it is in
    the points, so runs go one by one, each skipping the points that cannot change label.
    """
    n, d = sketch.points.shape
    n_init = n_init if k > 1 else 1  # One cluster has only one answer.
    per_run = n // 2 + k * d // 16 + 1  # a row of distances and a table of centroids
    for batch in chunks(n_init, width=per_run):
        starts = plus_plus(sketch, k, batch.stop - batch.start, rng)
        yield from np.split(starts, len(starts)) if worth_skipping(n, k, d) else [starts]
