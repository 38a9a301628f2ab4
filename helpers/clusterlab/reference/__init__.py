"""The course's algorithms in plain NumPy, written to be read after lesson 2.

A good order to read them in:

    distances.py    the distance kernel, and how it avoids cancellation
    lloyd.py        k-means from the top: start, then update and assign until nothing changes
    runs.py         lesson 1's KM class, for many restarts at once
    update.py       the update step, which touches only the points that changed cluster
    sketch.py       rough distances in 32-bit floats, with a bound on their error
    assignment.py   the assignment step: rough distances first, exact ones for close calls
    slack.py        which points cannot change cluster, and so can be skipped
    starts.py       k-means++
    quality.py      cardinality and magnitude
    inputs.py       what is accepted as a table
"""

from clusterlab.reference.distances import squared_distances
from clusterlab.reference.lloyd import kmeans
from clusterlab.reference.quality import cardinality, magnitude
from clusterlab.reference.runs import KMeansResult

__all__ = ["KMeansResult", "cardinality", "kmeans", "magnitude", "squared_distances"]
