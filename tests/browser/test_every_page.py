import os

import pytest

from tests.browser.audit import faults_of
from tests.browser.tour import SCENES
from tests.sites import Site

pytestmark = pytest.mark.skipif(
    "DATABASE_URL" in os.environ, reason="Pages look the same on either database."
)


@pytest.fixture(scope="module")
def server(chromium_path, tmp_path_factory):
    """A server of its own, since the tour makes the first admin."""
    with Site(tmp_path_factory.mktemp("tour")) as site:
        yield site.serve()


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.__name__)
def test_every_page_is_accessible_on_a_phone_in_light_and_dark(new_page, server, scene):
    faults = {name: faults_of(page) for name, page in scene(new_page, server)}
    assert faults
    assert {name: found for name, found in faults.items() if found} == {}
