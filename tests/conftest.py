import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client
from hypothesis import settings

from tabletop.core import tokens
from tabletop.core.refusals import Refusal
from tabletop.web.visitors import TOKEN_COOKIE
from tests.sites import Site

pytest.register_assert_rewrite("tests.browser.audit")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# These start PostgreSQL and nginx, so they are left to `make test-postgres`.
collect_ignore = [] if os.environ.get("DATABASE_URL") else ["club"]


def missing(program):
    """Skip for want of a program, except under CI, where a skip would hide a hole."""
    reason = f"This test needs {program}, and there is none on PATH."
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture
def new_client(db):
    """Makes browsers. Each has a ``visitor``, for calling models as that browser."""

    def make():
        client, token = Client(), tokens.new_token()
        client.cookies[TOKEN_COOKIE] = token
        client.visitor = tokens.digest(token)
        return client

    return make


@pytest.fixture
def viewer_client(client, django_user_model):
    """A member of staff who has every view permission and no other."""
    user = django_user_model.objects.create_user("viewer", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    client.force_login(user)
    return client


@pytest.fixture
def race(transactional_db):
    """Runs functions at once, each on its own connection. Gives each result or Refusal."""

    def run(*functions):
        start = threading.Barrier(len(functions))

        def attempt(function):
            start.wait()
            try:
                return function()
            except Refusal as refusal:
                return refusal
            finally:
                connection.close()

        with ThreadPoolExecutor(len(functions)) as threads:
            return list(threads.map(attempt, functions))

    return run


@pytest.fixture
def site(tmp_path):
    """An empty Tabletop to run real commands and servers in, on the suite's kind of database."""
    with Site(tmp_path / "site", os.environ.get("DATABASE_URL")) as site:
        yield site
