"""The instructor's side: everything here needs the `teach` extra."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]


class Refusal(Exception):
    """Something that the user must put right. The command line prints it with no traceback."""
