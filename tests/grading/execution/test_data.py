"""What student code is given of the chocolate ratings."""

import matplotlib
import pytest

from clusterlab.grading.execution import Executor, isolation
from tests.grading.execution.toy import grade, lesson, run_cell


@pytest.mark.slow
def test_with_no_ratings_the_notice_blames_no_setting(tmp_path, monkeypatch):
    monkeypatch.setenv("MPLCONFIGDIR", matplotlib.get_cachedir())  # or it lists the fonts again
    for name in ("CLUSTERLAB_DATA", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    sandbox = isolation().available
    with Executor(b"", sandbox=sandbox) as executor:
        done = grade(executor, lesson(between=["bars = clusterlab.datasets.load_chocolate()"]))
        (notice,) = done.notebook.cells[3].outputs
        assert "loaded. Nothing is downloaded during grading." in notice.data["text/plain"]
        if sandbox:
            look = f"import os\ntry: os.listdir({str(tmp_path)!r})\nexcept OSError: print('closed')"
            assert run_cell(executor, look) == "closed"
