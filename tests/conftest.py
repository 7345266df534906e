import pytest

from support.driver import Dooq


@pytest.fixture
def dooq(tmp_path):
    driver = Dooq(tmp_path)
    yield driver
    driver.close()
