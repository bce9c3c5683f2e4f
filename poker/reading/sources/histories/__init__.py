"""PokerStars and PHH hand histories, as a source of hold'em and Omaha lines."""
