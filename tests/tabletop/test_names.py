import pytest

from tabletop.core.names import isolated, one_line


@pytest.mark.parametrize("name", ["\u200d", "\u200c \u200d", "\u3164", "\u2800\u2800", "\ufe0f"])
def test_a_name_of_which_nothing_would_be_seen_is_no_name(name):
    assert one_line(name) == ""


@pytest.mark.parametrize("name", ["👩\u200d🚀", "❤\ufe0f", "علی\u200cرضا"])
def test_a_name_keeps_the_invisible_characters_that_shape_it(name):
    assert one_line(name) == name


def test_only_a_right_to_left_name_is_isolated():
    assert [isolated(name) for name in ("Élodie", "אנפה")] == ["Élodie", "\u2068אנפה\u2069"]
