"""The numeric table that lesson 6 builds from the chocolate bars, for the lessons after it."""

import numpy as np
import pandas as pd

from clusterlab.datasets.notice import mark_table

Z_SCORED = ["rating", "cocoa_percent"]
COORDINATES = ["maker_lat", "maker_long", "origin_lat", "origin_long"]
CATEGORIES = ["maker", "bean_type"]
QUANTILES = 20


def chocolate_features(bars: pd.DataFrame) -> pd.DataFrame:
    """One row of floats per bar of `load_chocolate`, on the same index, with nothing missing.

    Rating and cocoa percent become z-scores. Each coordinate becomes one of at most 20 quantiles,
    scaled to [0, 1]; a bar that has no place gets the median. Maker and bean type become one-hot
    columns named like "bean_type=Criollo", so `name.split("=")[0]` is any column's feature.
    """
    if missing := [name for name in Z_SCORED + COORDINATES + CATEGORIES if name not in bars]:
        raise ValueError(
            f"bars has no column {', '.join(missing)}. Pass the table from load_chocolate()."
        )
    columns = {name: _divide(bars[name] - bars[name].mean(), bars[name].std()) for name in Z_SCORED}
    for name in COORDINATES:
        level = bars[name]
        if level.nunique() > 1:
            level = pd.qcut(level, QUANTILES, labels=False, duplicates="drop")
        level = level.fillna(level.median())
        columns[name] = _divide(level - level.min(), level.max() - level.min())

    names, blocks = list(columns), list(columns.values())
    for name in CATEGORIES:
        codes, values = pd.factorize(bars[name], sort=True)
        names += [f"{name}={value}" for value in values.tolist()]
        blocks.append(codes[:, None] == np.arange(len(values)))
    table = pd.DataFrame(np.column_stack(blocks), index=bars.index, columns=names, copy=False)
    return mark_table(table, bars)


def _divide(offsets: pd.Series, spread: float) -> np.ndarray:
    """A column with no spread tells no two bars apart, so it becomes zeros."""
    varies = offsets.max() > offsets.min()  # rounding can leave `spread` just above 0
    return offsets.to_numpy(dtype=float) / spread if varies else np.zeros(len(offsets))
