"""kmeans beside scikit-learn's two algorithms: python -m tests.benchmarks.kmeans [SECTION ...]"""

import sys
import tracemalloc
import warnings
from functools import partial

import numpy as np
from sklearn.cluster import KMeans
from sklearn.datasets import load_sample_image, make_blobs

from clusterlab import datasets
from clusterlab.reference import kmeans
from tests.benchmarks.side_by_side import describe_machine, race, verdict


def blobs(n, d, k, spread=4):
    return make_blobs(n, d, centers=k, cluster_std=spread, random_state=0)[0]


def noise(n, d):
    return np.random.default_rng(0).random((n, d))


def compare(work, ours, theirs, quality, target):
    rivals = {name: partial(theirs, algorithm=name) for name in ("lloyd", "elkan")}
    seconds, results = race({"ours": ours, **rivals}, patience=1.0)
    better = min(rivals, key=seconds.get)
    times = " | ".join(f"{time:.3f} s" for time in seconds.values())
    speed = verdict(seconds[better] / seconds["ours"], target)
    print(
        f"| {work} | {times} | {speed} | {quality(results['ours'], results[better])} |", flush=True
    )


def with_restarts(work, points, ks, n_init, target=None):
    def ours():
        return np.array([kmeans(points, k, n_init=n_init, seed=0).inertia for k in ks])

    def theirs(algorithm):
        models = (KMeans(k, n_init=n_init, random_state=0, algorithm=algorithm) for k in ks)
        return np.array([model.fit(points).inertia_ for model in models])

    compare(work, ours, theirs, lambda a, b: f"mean inertia {np.mean(a / b) - 1:+.2%}", target)


def from_one_start(points, k, target=None, max_iter=300, kind="blobs"):
    start = points[np.random.default_rng(0).choice(len(points), k, replace=False)]

    def theirs(algorithm):
        return KMeans(k, init=start, tol=0, max_iter=max_iter, algorithm=algorithm).fit(points)

    def quality(result, model):
        differ = (result.labels != model.labels_).sum()
        partition = f"{differ:,} labels differ" if differ else "same partition"
        change = result.inertia / model.inertia_ - 1
        return f"{partition}, inertia {change:+.2%}, {result.n_iter} iterations"

    work = f"{len(points):,} x {points.shape[1]} {kind}, k = {k}, {points.dtype}"
    compare(work, partial(kmeans, points, k, start, max_iter=max_iter), theirs, quality, target)


def classroom():
    for kind, points in [
        ("blobs", blobs(100, 2, 3, spread=1)),
        ("noise", noise(100, 2)),
        ("blobs", blobs(300, 2, 3, spread=1)),
        ("blobs", blobs(500, 2, 3, spread=1)),
        ("noise", noise(500, 2)),
    ]:
        work = f"{len(points)} x 2 {kind}, k = 1 to 10, 320 starts"
        with_restarts(work, points, range(1, 11), 320, target=10)


def chocolate():
    points = datasets.chocolate_features(datasets.load_chocolate()).to_numpy()
    for k in (5, 10, 15, 30, 80):
        work = f"{len(points):,} x {points.shape[1]} chocolate, k = {k}, 10 starts"
        with_restarts(work, points, [k], 10, target=2)


def large():
    from_one_start(blobs(100_000, 32, 64), 64, target=2)
    from_one_start(blobs(1_000_000, 16, 32), 32, target=2)


def other():
    from_one_start(blobs(200_000, 8, 16), 16)
    from_one_start(blobs(1_000_000, 2, 8), 8, max_iter=50)
    from_one_start(blobs(5_000, 2_000, 20, spread=30), 20)
    from_one_start(blobs(20_000, 16, 1_000), 1_000)
    from_one_start(blobs(100_000, 32, 64).astype(np.float32), 64)
    from_one_start(noise(100_000, 32), 64, max_iter=50, kind="noise")
    pixels = load_sample_image("china.jpg").reshape(-1, 3) / 255
    with_restarts("273,280 x 3 pixels, k = 16, 1 start", pixels, [16], 1)
    with_restarts("100,000 x 32 blobs, k = 64, 1 start", blobs(100_000, 32, 64), [64], 1)
    with_restarts("10,000 x 2 blobs, k = 10, 10 starts", blobs(10_000, 2, 10), [10], 10)


def memory():
    print()
    for n, d, k in [(1_000_000, 32, 64), (10_000_000, 16, 32)]:
        points = noise(n, d)
        tracemalloc.start()
        kmeans(points, k, n_init=1, max_iter=3, seed=0)
        extra = tracemalloc.get_traced_memory()[1] / points.nbytes
        tracemalloc.stop()
        print(f"{n:,} x {d}, k = {k}: extra memory is {extra:.2f} times the input's (limit 2)")


if __name__ == "__main__":
    sections = {run.__name__: run for run in (classroom, chocolate, large, other, memory)}
    warnings.filterwarnings("ignore", "algorithm='elkan' doesn't make sense for a single cluster")
    describe_machine()
    print("| Work | clusterlab | Lloyd | Elkan | Against the faster | Quality |")
    print("|---" * 6 + "|")
    for section in sys.argv[1:] or sections:
        sections[section]()
