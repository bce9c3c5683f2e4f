"""What the games' views and forms share, and the pages that belong to no one game."""
