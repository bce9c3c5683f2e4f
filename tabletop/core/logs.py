"""What the server's log leaves out."""

import logging
import re

from tabletop.core import tokens


class DiscreetFormatter(logging.Formatter):
    """Hides links, since whoever has one can use it, and the tracebacks of ordinary refusals."""

    # A mistyped link gives away most of a real one, so length and case are matched loosely.
    TOKEN_LIKE = re.compile(rf"(?:(?<=/)|(?<=%2[Ff]))[A-Za-z2-7]{{20,}}|\b{tokens.PATTERN}\b")

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        if getattr(record, "status_code", 500) < 500:
            record = logging.makeLogRecord(vars(record) | {"exc_info": None, "exc_text": None})
        return self.TOKEN_LIKE.sub("[hidden]", super().format(record))
