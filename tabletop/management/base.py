"""Base classes for Tabletop's commands."""

import sys
from argparse import Namespace
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tabletop.cli import PLAIN_COMMANDS


class CommandWithExample(BaseCommand):
    example: str
    requires_system_checks = []  # They check our code, not a user's set-up, and take time.
    suppressed_base_arguments = {
        *("--force-color", "--no-color", "--pythonpath", "--settings"),
        *("--traceback", "--verbosity", "--version"),
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        kwargs["epilog"] = f"example: {self.example}"
        return super().create_parser("tabletop", subcommand, **kwargs)


class PlainCommand(CommandWithExample):
    """Shows one of the commands that run without Django to ``help`` and ``call_command``."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.name = self.__module__.rpartition(".")[2]
        self.command = import_module(PLAIN_COMMANDS[self.name])
        self.help, self.example = self.command.HELP, self.command.EXAMPLE

    def add_arguments(self, parser: CommandParser) -> None:
        self.command.add_arguments(parser)

    def handle(self, *args: str, **options: Any) -> None:
        with redirect_stdout(options.get("stdout", sys.stdout)):
            status = self.command.run(Namespace(**options))
        if status:
            raise CommandError(f"{self.name} ended with status {status}.", returncode=status)
