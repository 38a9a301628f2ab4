"""The capstone's exam: which tables a procedure is tried on, and how it is scored."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from clusterlab.datasets.families import FAMILIES, NO_CLUSTER, TABLES, Challenge, draw

BAR = 0.8  # a family is passed with a score of at least this


def table(family: str, seed: int = 0) -> Challenge:
    """One practice table, and the true label of each row (-1 for a row in no cluster)."""
    if family not in FAMILIES:
        raise ValueError(f"There is no family {family!r}. Choose from: {', '.join(FAMILIES)}.")
    return draw(family, np.random.default_rng(seed), seed)


def exam(family: str, rng: Generator) -> list[Challenge]:
    """The tables on which a family is scored, in random order."""
    tables = [draw(family, rng, number) for number in range(TABLES)]
    if family == "pure noise":  # or always saying "no clusters" would pass
        tables += [draw(family, rng, number, plain=True) for number in range(3)]
    return [tables[position] for position in rng.permutation(len(tables))]


def clusters_in(labels: Any) -> set[Any]:
    return set(np.asarray(labels).tolist()) - {NO_CLUSTER}


def has_clusters(labels: Any) -> bool:
    return len(clusters_in(labels)) > 1


def score(truth: Any, labels: Any) -> float:
    """The overlap of the worst-found true cluster with its best match, from 0 to 1.

    Rows in no true cluster are not scored. A table without clusters scores 1 if none are reported.
    """
    truth, labels = np.asarray(truth), np.asarray(labels)
    if labels.shape != truth.shape:
        raise ValueError(f"Expected one label for each of {len(truth)} rows, not {labels.shape}.")
    if not has_clusters(truth):
        return float(not has_clusters(labels))
    truth, labels = truth[truth != NO_CLUSTER], labels[truth != NO_CLUSTER]
    true = [truth == label for label in clusters_in(truth)]
    found = [labels == label for label in clusters_in(labels)]
    return float(min(max(((t & f).sum() / (t | f).sum() for f in found), default=0) for t in true))


def family_score(truths: Sequence[np.ndarray], answers: Sequence[Any]) -> float:
    """The median score; the lower of two where tables with and without clusters are mixed."""
    scores = pd.Series([score(*pair) for pair in zip(truths, answers, strict=True)])
    return float(scores.groupby([has_clusters(truth) for truth in truths]).median().min())


def scorecard(procedure: Callable[[pd.DataFrame], Any], seed: int = 0) -> pd.Series:
    """A procedure's score on each family, worked out as the check does, on practice tables."""
    rng, scores = np.random.default_rng(seed), {}
    for family in FAMILIES:
        tables, truths = zip(*exam(family, rng), strict=True)
        scores[family] = family_score(truths, [procedure(each) for each in tables])
    return pd.Series(scores, name="score")
