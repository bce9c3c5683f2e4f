"""No-limit hold'em with chips."""
