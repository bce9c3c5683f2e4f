"""Unguessable tokens, for links and cookies."""

import base64
import hashlib
import secrets
from typing import NewType

LENGTH = 26
PATTERN = f"[a-z2-7]{{{LENGTH}}}"

Visitor = NewType("Visitor", str)
"""A person, known at first by the hash of their browser's token. No token is ever stored."""


def new_token() -> str:
    """128 random bits in base 32, which has no punctuation for a chat app to cut off."""
    return base64.b32encode(secrets.token_bytes(16)).decode().rstrip("=").lower()


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class TokenConverter:
    regex = PATTERN

    def to_python(self, value: str) -> str:
        return value

    def to_url(self, value: str) -> str:
        return value
