"""A pytest plugin that makes each part of each sheet a test. Every pytest run imports it."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("deltak", "marking answer sheets")
    group.addoption("--deltak-exam", type=Path, metavar="EXAM", help="The exam's folder.")
    group.addoption(
        "--deltak-sheets",
        type=Path,
        action="append",
        metavar="PATH",
        help="A sheet, a folder, a zip or a table to mark. May be given more than once.",
    )
    group.addoption(
        "--deltak-feedback",
        action="store_true",
        help="Show answers and feedback in failures, though they can give keys away.",
    )


def pytest_configure(config: pytest.Config) -> None:
    exam, sheets = config.getoption("deltak_exam"), config.getoption("deltak_sheets")
    if bool(exam) != bool(sheets):
        raise pytest.UsageError("Give both --deltak-exam and --deltak-sheets.")
    if exam:
        from deltak.ci.pytest_items import Marking

        config.pluginmanager.register(Marking(exam, sheets, config.getoption("deltak_feedback")))
