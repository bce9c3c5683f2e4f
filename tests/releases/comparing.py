"""Cuts today's answer down to what a release offered, since a later one may add fields."""

import csv
import json


def released_part(now, then, format):
    """Both answers in one shape, to be compared with ``==``."""
    if format == "json":
        then = json.loads(then)
        return _released_json(json.loads(now), then), then
    if format == "csv":
        old, new = (csv.DictReader(text.splitlines(keepends=True)) for text in (then, now))
        # New columns follow the released ones, since programs may count columns.
        columns = new.fieldnames[: len(old.fieldnames)]
        rows = [{column: row[column] for column in columns} for row in new]
        return (columns, rows), (old.fieldnames, list(old))
    if format == "game file":
        settings = {line.partition(":")[0] for line in then.splitlines()}
        lines = [
            line
            for line in now.splitlines()
            if ":" not in line or line.partition(":")[0] in settings
        ]
        return lines, then.splitlines()
    return now, then


def _released_json(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: _released_json(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [_released_json(*pair) for pair in zip(now, then, strict=True)]
    return now
