from dealer.rules.referees.words import with_names


def test_the_viewer_is_you_with_a_capital_only_to_start_a_sentence():
    text = "{1} asked {2}. Go fish! {2} asked {1}."
    assert with_names(text, ["Ann", "Bo"], viewer=2) == "Ann asked you. Go fish! You asked Ann."


def test_a_name_is_never_read_as_a_seat():
    assert with_names("{1} and {2}", ["{2}", "{0.real"], viewer=3) == "{2} and {0.real"
