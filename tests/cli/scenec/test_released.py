"""What a released scenec wrote still gives the scene that it was written from.

Each folder of `released` is a project, with its outputs in `stored`. They are never written again.
"""

from pathlib import Path

import pytest
from harness import run

STORED = sorted(Path(__file__).parent.glob("released/*/stored/*.*"))


@pytest.mark.parametrize("file", STORED, ids=lambda file: f"{file.parents[1].name}/{file.name}")
def test_a_stored_file_opens_whole(file):
    done = run("scenec", "--diff", file.parents[1] / "pond.scn.f", file)
    assert (done.stdout, done.stderr) == ("", "")
