"""Running programs and timing them. The two sides of a ratio take turns, so that a busy moment costs them alike."""
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
# Only programs that draw with OpenGL take notice of it.
ON_LLVMPIPE = {**os.environ, "LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe"}

Words = Sequence[object]


@dataclass
class Usage:
    processor_seconds: float
    peak_megabytes: float


def output(*words: object) -> str:
    return subprocess.run(list(map(str, words)), check=True, stdout=subprocess.PIPE, text=True, env=ON_LLVMPIPE).stdout


def usage(*words: object, statuses: Sequence[int] = (0,)) -> Usage:
    command = ["/usr/bin/time", "-f", "%U %S %M", *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True, env=ON_LLVMPIPE)
    if done.returncode not in statuses:
        sys.exit(f"{words} exited with {done.returncode}")
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return Usage(user + system, kilobytes / 1024)


def in_turn(measures: Sequence[Callable[[], float]], rounds: int) -> list[float]:
    """The median of each."""
    taken = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*taken)]


def process_time(words: Words, statuses: Sequence[int] = (0,)) -> float:
    """Milliseconds from start to exit."""
    start = time.perf_counter()
    status = subprocess.run(list(map(str, words)), capture_output=True, env=ON_LLVMPIPE).returncode
    if status not in statuses:
        sys.exit(f"{words} exited with {status}")
    return 1000 * (time.perf_counter() - start)


def frame_time(words: Words, frames: int) -> float:
    """Milliseconds, of "goldenhour bench" or of a back end."""
    return float(json.loads(output(*words, "--frames", frames))["ms_per_frame"])


def print_table(title: str, rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows)]
    print(f"\n{title}")
    for name, *cells in rows:
        print(f"  {name:{widths[0]}}", *(f"{cell:>{width + 2}}" for cell, width in zip(cells, widths[1:])), flush=True)
