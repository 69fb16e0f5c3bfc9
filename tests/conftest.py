import pytest


@pytest.fixture(autouse=True)
def progress_file(tmp_path_factory, monkeypatch):
    """A progress file of the test's own, which the kernels that it starts inherit."""
    path = tmp_path_factory.mktemp("student") / "progress.json"
    monkeypatch.setenv("LECTURE_PROGRESS", str(path))
    return path
