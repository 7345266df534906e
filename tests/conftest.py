import pytest

from support.driver import BUILD, Dooq


@pytest.fixture
def dooq(tmp_path):
    driver = Dooq(tmp_path)
    yield driver
    driver.close()


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """An installation of the build, moved from where it was installed."""
    folder = tmp_path_factory.mktemp("install")
    Dooq(folder)("--install", BUILD, "--prefix", folder / "first", program="cmake")
    return (folder / "first").rename(folder / "moved here")
