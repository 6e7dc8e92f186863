import os

import pytest
from hypothesis import settings
from support import ROOT

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    path = ROOT.parent / "shared" / "corpus"
    if not path.is_dir():
        pytest.skip("the conformance corpus is not at ../shared/corpus")
    return path


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skip: {report.longrepr[2]}"
    return report
