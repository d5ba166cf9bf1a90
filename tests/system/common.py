"""What the tests that need other programs share."""
import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("GOLDENHOUR", str(ROOT / "build/goldenhour"))


def write_png(path: Path, rows: Sequence[Sequence[Iterable[int]]], depth: int = 8) -> None:
    """Rows of RGBA pixels."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    data = b"".join(b"\0" + b"".join(s.to_bytes(depth // 8, "big") for pixel in row for s in pixel) for row in rows)
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), depth, 6, 0, 0, 0)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b"")
    )


class FolderTest(unittest.TestCase):
    """Each test has an empty folder, in which its commands run."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def command(self, *words: object, status: int | None = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [str(word) for word in words],
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"TMPDIR": str(self.folder)},
            timeout=600,
        )
        if status is not None:
            self.assertEqual(done.returncode, status, f"{words}\n{done.stdout}{done.stderr}")
        return done

    def goldenhour(self, *words: object, status: int | None = 0) -> subprocess.CompletedProcess[str]:
        return self.command(PROGRAM, *words, status=status)
