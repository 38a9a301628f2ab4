"""Writing files so that a killed run leaves the old file or the new one, never half of each."""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def write(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Replace the file unless it already holds `data`."""
    if not (path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data):
        with replacing(path, mode) as file:
            file.write(data)


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        yield file
    if os.name == "nt" and path.exists():
        path.chmod(0o666)  # nbgrader leaves its files read-only, and Windows will not replace those
    os.replace(partial, path)


def notebook_bytes(notebook: Mapping[str, Any]) -> bytes:
    """A notebook that we built, without nbformat's copy and validation: those cost more than
    writing it. Only files that no person reads or diffs are written this way."""
    return json.dumps(notebook, sort_keys=True).encode()
