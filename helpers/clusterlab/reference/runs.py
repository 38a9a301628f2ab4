"""Lesson 1's KM class, for many runs at once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from clusterlab.reference.assignment import assign
from clusterlab.reference.distances import chunks, squared_norms
from clusterlab.reference.sketch import Sketch
from clusterlab.reference.slack import Slack, worth_skipping
from clusterlab.reference.update import Totals, update


@dataclass(frozen=True, eq=False)
class KMeansResult:
    """The best run that `kmeans` found."""

    centers: np.ndarray  # (k, d): the centroids
    labels: np.ndarray  # (n,): each point's nearest centroid, from 0 to k - 1
    inertia: float  # the sum of squared distances from the points to their centroids
    n_iter: int  # the number of rounds, each an update and then an assignment
    history: np.ndarray  # (n_iter,): the inertia after each round; it never rises


def beats(inertia: float | np.ndarray, other: float | np.ndarray) -> np.ndarray:
    """Say whether an inertia is lower than another by more than rounding.

    Many runs find the same clusters under different labels. Rounding differs between machines,
    so it must not choose among them: the earliest wins.
    """
    return np.less(inertia, other * (1 - 1e-11))


class Runs:
    """Runs of k-means on the same points. Label j of run r is cluster number r * k + j."""

    def __init__(self, sketch: Sketch, starts: np.ndarray) -> None:
        """Assign the points to the (runs, k, d) starting centroids."""
        (runs, k, d), n = starts.shape, len(sketch.points)
        self.sketch, self.k, self.d = sketch, k, d
        self.centers = starts.reshape(runs * k, d)
        self.labels = assign(sketch, starts, np.arange(n))
        self.totals = Totals(runs * k, d)
        for points, clusters in self._members():
            self.totals.add(points, clusters, signs=np.ones(runs))

        self.slack = Slack(sketch) if runs == 1 and worth_skipping(n, k, d) else None
        self.going = np.arange(runs)  # the runs in which labels are still changing
        self.n_iter = np.zeros(runs, int)
        self.gains: list[np.ndarray] = []  # how far each round lowered each run's inertia

    def update_centers(self) -> None:
        """Begin a round: move each centroid to the mean of its points."""
        before, self.centers = self.centers, update(self.centers, self.totals)
        squared_steps = squared_norms(self.centers - before)
        if self.slack:
            self.slack.use_up(np.sqrt(squared_steps))

        # A step of length s to the mean of m points lowers their inertia by exactly m * s^2.
        gain = self.totals.counts * squared_steps
        self.gains.append(gain.reshape(-1, self.k) @ np.ones(self.k))

    def assign_points(self) -> None:
        """End a round: relabel the points, and stop the runs in which none changed."""
        going = self.going
        if self.slack:
            rows = self.slack.in_doubt(self.labels[0], self.centers)
            before = self.labels.take(rows, axis=1)
        else:
            rows, before = np.arange(self.labels.shape[1]), self.labels[going]
        after = assign(self.sketch, self.centers.reshape(-1, self.k, self.d)[going], rows)
        changed = before != after
        self.n_iter[going] += 1
        self.going = going[changed.any(axis=1)]

        moves = np.flatnonzero(changed)
        for part in self._chunks(len(moves), copies=2):
            which, i = np.divmod(moves[part], len(rows))
            self._move(going[which], rows[i], before.take(moves[part]), after.take(moves[part]))

    def best(self) -> KMeansResult:
        """Return the run with the lowest inertia."""
        runs = len(self.labels)
        inertia = np.zeros(runs)
        for points, clusters in self._members():
            inertia += squared_norms(self._differences(points, clusters).reshape(runs, -1))
        run = np.flatnonzero(~beats(inertia.min(), inertia))[0]

        # Work back from the end: the round before had this round's inertia plus its gain.
        later_gains = np.array(self.gains)[1 : self.n_iter[run], run]
        history = np.cumsum([inertia[run], *later_gains[::-1]])[::-1]
        return KMeansResult(
            centers=self.centers.reshape(runs, self.k, self.d)[run].copy(),
            labels=self.labels[run].astype(int),
            inertia=float(inertia[run]),
            n_iter=len(history),
            history=history,
        )

    def _move(self, run: np.ndarray, row: np.ndarray, old: np.ndarray, new: np.ndarray) -> None:
        """In each `run`, move the point in that `row` from its old label to its new one."""
        self.labels[run, row] = new
        points, clusters = self.sketch.points.take(row, axis=0), run * self.k + np.array([old, new])
        self.totals.add(points, clusters, signs=np.array([-1.0, 1.0]))
        distances = squared_norms(self._differences(points, clusters).reshape(-1, self.d))
        np.add.at(self.gains[-1], run, distances[: len(row)] - distances[len(row) :])

    def _differences(self, points: np.ndarray, clusters: np.ndarray) -> np.ndarray:
        """Return the step from point i to the centroid of each `clusters[j, i]`."""
        differences = self.centers.take(clusters, axis=0)
        differences -= points
        return differences

    def _members(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield the points, a chunk at a time, with their (runs, points) cluster numbers."""
        runs, n = self.labels.shape
        for rows in self._chunks(n, copies=runs):
            yield self.sketch.points[rows], self.labels[:, rows] + self.k * np.arange(runs)[:, None]

    def _chunks(self, n: int, copies: int) -> Iterator[slice]:
        return chunks(n, width=copies * (self.d + 4), at_least=16)
