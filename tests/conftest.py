import pytest

pytest.register_assert_rewrite("harness")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """Each test starts in an empty folder of its own."""
    monkeypatch.chdir(tmp_path)
