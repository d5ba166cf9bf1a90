"""Runs "Check your engine" as it is written, with three.js. .ci/run installs that first."""
import os
import re
from pathlib import Path

from common import PROGRAM, ROOT, FolderTest

os.environ["PATH"] = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"


def transcripts(page):
    """Each command, and the lines that the page shows under it."""
    for block in re.findall("```console\n(.*?)```", page, re.DOTALL):
        for entry in block.replace("\\\n", "").split("$ ")[1:]:
            command, *shown = entry.splitlines()
            yield command, shown


def in_fixed_order(lines):
    """Lesser causes are ranked by how many pixels they explain. That varies with the browser, as the loose share does."""
    lines = [re.sub(r"; (under )?1 % too loosely bounded to fail| on average$", "", line) for line in lines]
    lesser = iter(sorted(line for line in lines if "also:" in line))
    return [next(lesser) if "also:" in line else line for line in lines]


def pattern(shown):
    """Counts and levels vary with the browser. The numbers of a cause may not, and "..." is any lines."""

    def line(text):
        exact = re.escape(text)
        return (
            r"(.*\n)*"
            if text.strip() == "..."
            else (exact if "cause:" in text else re.sub(r"\d+", r"\\d+", exact)) + "\n"
        )

    return r"\A" + "".join(map(line, shown)) + r"\Z"


class Guide(FolderTest):
    def test_each_command_prints_what_the_guide_shows(self):
        (self.folder / "backends").symlink_to(ROOT / "backends")
        steps = list(transcripts((ROOT / "docs/check-your-engine.md").read_text()))
        self.assertGreater(len(steps), 8)
        for command, shown in steps:
            with self.subTest(command):
                status = int(any(line.startswith("failed") for line in shown))
                printed = self.command("sh", "-c", command, status=status).stdout.splitlines(keepends=True)
                self.assertRegex("".join(in_fixed_order(printed)), pattern(in_fixed_order(shown)))
