"""What the tests and the notebooks need from outside, and what happens without it: a skip, but never in CI."""

import functools
import os

import pytest
from hypothesis import settings

from stslib import StsError
from stslib.corpora import sources

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


@functools.cache
def why_no_corpus():
    try:
        for name in sources.downloads().index.drop(sources.ARCHIVES.values()):
            sources.fetch(name)
        for part in ("train", "dev", "test"):
            sources.fetch(f"stsbenchmark/sts-{part}.csv")
    except StsError as error:
        return f"The corpus cannot be had: {error}"
    return None


def why_no_reference():
    if sources.reference_folder() is None:
        return f"Other people's outputs are not in {sources.data_folder().parent / 'reference'}: see docs/data.md."
    return None


def require(reason):
    if reason and os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    if reason:
        pytest.skip(reason)


@pytest.fixture(scope="session")
def corpus():
    """The corpus folder."""
    require(why_no_corpus())
    return sources.data_folder()


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's outputs."""
    require(why_no_reference())
    return sources.reference_folder()


def pytest_runtest_setup(item):
    """The notebooks' stored outputs come from the real corpus; cells tagged `reference` need that folder too."""
    if item.path.suffix == ".ipynb":
        require(why_no_corpus())
        if "reference" in item.cell.metadata.get("tags", []):
            require(why_no_reference())
