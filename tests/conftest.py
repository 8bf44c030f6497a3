import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("playing")
pytest_plugins = ["serving", "browsing"]

# The same examples on every run, however busy the machine is.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _spare_the_real_campaign(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("AMBUSCADE_CAMPAIGN", str(tmp_path_factory.mktemp("default") / "campaign.db"))
