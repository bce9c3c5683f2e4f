import doctest

import poker.rules
from tests.sites import CHECKOUT


def test_the_examples_in_the_manual_and_the_package_are_true():
    manual = doctest.testfile(str(CHECKOUT / "docs/poker.md"), False, encoding="utf-8")
    for results in (manual, doctest.testmod(poker.rules)):
        assert results.attempted
        assert not results.failed
