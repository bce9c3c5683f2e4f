"""The odds of hold'em and Omaha hands: ``questions`` reads what is asked, ``answers`` answers."""
