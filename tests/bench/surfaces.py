"""surfaces.py GOLDENHOUR: what the weather's effects on surfaces cost, as ratios within one run."""
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SCENES = Path(__file__).resolve().parents[2] / "scenes"
ROUNDS, FRAMES = 5, 8


def run(*words: object) -> tuple[str, float, float]:
    """Its output, its seconds of processor time, and its peak megabytes."""
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%U %S %M", *map(str, words)], check=True, capture_output=True, text=True
    )
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return done.stdout, user + system, kilobytes / 1024


def frame_times(program: str, commands: list[list[object]]) -> list[list[float]]:
    """Median milliseconds a frame: by the clock, and of processor time. The commands take turns, so that a busy moment
    costs them alike."""
    clock: list[list[float]] = [[] for _ in commands]
    processor: list[list[float]] = [[] for _ in commands]
    for _ in range(ROUNDS):
        for i, words in enumerate(commands):
            _, loading, _ = run(program, "bench", *words, "--frames", 1)
            printed, seconds, _ = run(program, "bench", *words, "--frames", 1 + FRAMES, "--json")
            clock[i].append(json.loads(printed)["ms_per_frame"])
            processor[i].append(1000 * (seconds - loading) / FRAMES)
    return [[statistics.median(taken) for taken in kind] for kind in (clock, processor)]


def untouched(value: Any) -> Any:
    """The avenue as if these effects did not exist, and with paths that work from anywhere."""
    if isinstance(value, dict):
        return {key: untouched(each) for key, each in value.items() if key not in ("effects", "finish", "sway")}
    if isinstance(value, list):
        return [untouched(each) for each in value]
    return str(SCENES / value) if isinstance(value, str) and value.startswith("art/") else value


def storms(program: str, folder: Path) -> None:
    avenue, plain = SCENES / "avenue.json", folder / "plain.json"
    plain.write_text(json.dumps(untouched(json.loads(avenue.read_text()))))
    shot = ["--shot", "storm"]
    times = frame_times(program, [[plain, *shot], [avenue, *shot, "--set", "effects=none"], [avenue, *shot]])
    for kind, (never, off, wet) in zip(("clock", "processor"), times):
        print(
            f"storm, {kind} time: plain {never:.0f} ms; effects off {off / never:.2f} times that; wet {wet / never:.2f}"
        )


def replays(program: str, folder: Path) -> None:
    scene = folder / "blizzard.json"
    surfaces = {"effects": ["shelter", "deep_snow"], "history": "snow", "snowfall": 0.0002, "length": 3600}
    scene.write_text(json.dumps({"include": str(SCENES / "surfaces/drift.json"), "surfaces": surfaces}))
    for seconds in (100, 400, 1600):
        words = [program, "render", scene, "--shot", "blizzard", "--size", "64x36", "--seconds", seconds]
        _, taken, megabytes = run(*words, "-o", folder / "out.png")
        print(f"replay of {seconds} s of blizzard: {taken:.2f} s of processor time, {megabytes:.0f} MB")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        storms(sys.argv[1], Path(folder))
        replays(sys.argv[1], Path(folder))


if __name__ == "__main__":
    main()
