import socket
from unittest.mock import Mock

import pytest

from tabletop.core.refusals import Refusal
from tabletop.management.commands.serve import Command, adopt_addresses, listen
from tabletop.web import addresses
from tests.sites import Site


def test_on_every_interface_the_machines_address_is_printed_with_a_qr_code(
    settings, monkeypatch, capsys
):
    settings.ALLOWED_HOSTS, settings.NETWORK_URL = [], ""
    monkeypatch.setattr(addresses, "machine_addresses", lambda: ["192.168.1.20"])
    listener = Mock(family=socket.AF_INET, getsockname=lambda: ("0.0.0.0", 8000))

    Command().greet(adopt_addresses("0.0.0.0", listener), invitation=None)

    out = capsys.readouterr().out
    assert (
        "Tabletop is at http://127.0.0.1:8000/\nOther devices can open http://192.168.1.20:8000/\n"
        in out
    )
    assert "█" in out
    assert "192.168.1.20" in settings.ALLOWED_HOSTS


def test_a_port_that_cannot_exist_is_refused():
    with pytest.raises(Refusal, match="no port 70000"):
        listen("127.0.0.1", 70_000)


def test_a_terminal_that_has_no_blocks_gets_no_qr_code(tmp_path):
    variables = {"PYTHONIOENCODING": "cp1252", "TABLETOP_PUBLIC_URL": "http://club.example"}
    with Site(tmp_path, **variables) as site:
        greeting = site.serve().greeting
    assert "can open http://club.example/\nCreate the admin" in greeting
