"""Where k-means starts: k-means++, for many runs at once."""

import numpy as np

from clusterlab.reference.distances import pair_distances
from clusterlab.reference.sketch import Sketch


def plus_plus(sketch: Sketch, k: int, runs: int, rng: np.random.Generator) -> np.ndarray:
    """Choose k of the points for each run, and return them with shape (runs, k, d).

    The first is any point. For each of the others, draw a few candidates, with chances in
    proportion to their squared distance from the nearest point chosen so far, and keep the one
    that lowers the inertia most. Scikit-learn starts in the same way.
    """
    n = len(sketch.points)
    chosen = np.empty((runs, k), int)
    chosen[:, 0] = rng.integers(n, size=runs)
    nearest = np.full((runs, n), np.inf, np.float32)
    for j in range(1, k):
        _come_nearer(sketch, chosen[:, j - 1], nearest)
        candidates = _draw(nearest, 2 + int(np.log(k)), rng)
        best = _inertia_with(sketch, candidates, nearest).argmin(axis=1)
        chosen[:, j] = candidates[np.arange(runs), best]
    return sketch.points[chosen].astype(float)


def _come_nearer(sketch: Sketch, chosen: np.ndarray, nearest: np.ndarray) -> None:
    """Lower `nearest` to the distances from each run's newly chosen point."""
    centers = sketch.points[chosen].astype(float)
    for rows, rough, margin in sketch.distances(centers):
        # Make the small ones exact, so that no point is drawn twice.
        run, i = np.divmod(np.flatnonzero(rough <= 10 * margin), rough.shape[1])
        rough[run, i] = pair_distances(sketch.points[rows], i, centers, run) / sketch.unit**2
        np.minimum(nearest[:, rows], rough, out=nearest[:, rows])


def _draw(weights: np.ndarray, size: int, rng: np.random.Generator) -> np.ndarray:
    """Draw `size` column numbers for each row of weights, with chances in proportion to them."""
    runs, n = weights.shape
    # A raffle: each row shares out 2**40 tickets. All get one extra, in case every weight is 0.
    per_weight = 2.0**40 / (weights @ np.ones((n, 1), np.float32) + 1e-26)
    tickets = (weights * per_weight).astype(np.int64).ravel()
    tickets += 1
    sold = np.cumsum(tickets, out=tickets)
    ends = np.append(0, sold[n - 1 :: n])[:, None]
    drawn = rng.integers(ends[:-1], ends[1:], size=(runs, size))
    return np.searchsorted(sold, drawn, side="right") % n


def _inertia_with(sketch: Sketch, candidates: np.ndarray, nearest: np.ndarray) -> np.ndarray:
    """Return the rough inertia that each run would have after adding each of its candidates."""
    inertia = np.zeros(candidates.shape)
    for rows, rough, _ in sketch.distances(sketch.points[candidates.ravel()]):
        rough = rough.reshape(*candidates.shape, -1)
        np.minimum(rough, nearest[:, None, rows], out=rough)
        inertia += np.einsum("rcn->rc", rough)
    return inertia
