"""The three builds as a user gets them: the native program, the unpacked zip, and the installed npm package."""
import atexit
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from common import PROGRAM, ROOT, FolderTest

BUILD = ROOT / "build"
WINE = ROOT / "tests/portable/wine/run"
AWKWARD = "my game é 夜"


@dataclass(frozen=True)
class Build:
    name: str
    words: tuple[object, ...]
    engine: str  # tests/portable/engine.c, as this build names it


@cache
def away() -> Path:
    folder = Path(tempfile.mkdtemp(suffix=AWKWARD))
    atexit.register(shutil.rmtree, folder)
    return folder


def newest(pattern: str) -> Path:
    return max(BUILD.glob(pattern), key=os.path.getmtime)


def on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@cache
def unzipped() -> Path:
    archive = newest("goldenhour-*-windows-*.zip")
    subprocess.run(["unzip", "-q", archive, "-d", away()], check=True)
    return away() / archive.stem


@cache
def npm_project() -> Path:
    project = away() / "web"
    project.mkdir()
    (project / "package.json").write_text('{"type": "module"}')
    install = ["npm", "install", "--silent", "--offline", "--no-audit", str(newest("goldenhour-*.tgz"))]
    subprocess.run(install, cwd=project, check=True)
    return project


def native() -> Build:
    return Build("native", (PROGRAM,), str(BUILD / "stand-in-engine"))


def windows() -> Build:
    return Build("windows", (WINE, unzipped() / "bin/goldenhour.exe"), on_windows(BUILD / "windows/stand-in-engine"))


def node() -> Build:
    return Build("node", (npm_project() / "node_modules/.bin/goldenhour",), native().engine)


def all_builds() -> list[Build]:
    return [native(), windows(), node()]


def files_in(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def without_times(data: bytes) -> bytes:
    return re.sub(rb'("milliseconds": ?|time=")[-+.e\d]+', b"", data)


class PortTest(FolderTest):
    """Its folder has spaces, and letters that no one code page holds."""

    def setUp(self) -> None:
        super().setUp()
        self.folder /= AWKWARD
        self.folder.mkdir()

    def on(self, build: Build, *words: object, status: int | None = 0) -> subprocess.CompletedProcess[str]:
        return self.command(*build.words, *words, status=status)

    def assert_same_files(self, actual: dict[str, bytes], expected: dict[str, bytes], build: str) -> None:
        self.assertEqual(sorted(actual), sorted(expected), build)
        for name in expected:
            self.assertEqual(actual[name], expected[name], f"{build}: {name}")

    def write_scene(self, name: str, color: str = "#8bf") -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        text = (ROOT / "tests/portable/small.json").read_text()
        (self.folder / name).write_text(text.replace("#8bf", color))
