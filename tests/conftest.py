import uuid

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test may touch the progress of the person who runs it."""
    folder = tmp_path_factory.getbasetemp() / "progress" / uuid.uuid4().hex
    monkeypatch.setenv("DELTAK_DATA_DIR", str(folder))
    return folder


@pytest.fixture(autouse=True)
def outside_github(monkeypatch):
    """Or every test that grades would annotate the job that runs the tests."""
    for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY"):
        monkeypatch.delenv(name, raising=False)
