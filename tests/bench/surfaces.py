"""surfaces.py GOLDENHOUR: what the weather's effects on surfaces cost, as ratios within one run."""
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SCENES = Path(__file__).resolve().parents[2] / "scenes"
ROUNDS = 7


def frame_times(program: str, commands: list[list[object]]) -> list[float]:
    """Median milliseconds a frame. The commands take turns, so that a busy moment costs them alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(ROUNDS):
        for words, taken in zip(commands, times):
            line = [program, "bench", *map(str, words), "--frames", "5", "--json"]
            taken.append(json.loads(subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout)["ms_per_frame"])
    return [statistics.median(taken) for taken in times]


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
    for size in ("1280x720", "1920x1080"):
        shot = ["--shot", "storm", "--size", size]
        never, off, wet = frame_times(
            program, [[plain, *shot], [avenue, *shot, "--set", "effects=none"], [avenue, *shot]]
        )
        print(
            f"storm, {size}: plain {never:.0f} ms; effects off {off / never:.2f} times that; wet {wet / never:.2f} times"
        )


def replays(program: str, folder: Path) -> None:
    scene = folder / "blizzard.json"
    surfaces = {"effects": ["shelter", "deep_snow"], "history": "snow", "snowfall": 0.0002, "length": 3600}
    scene.write_text(json.dumps({"include": str(SCENES / "surfaces/drift.json"), "surfaces": surfaces}))
    for seconds in (100, 400, 1600):
        words = [program, "render", scene, "--shot", "blizzard", "--size", "64x36", "--seconds", seconds]
        line = ["/usr/bin/time", "-f", "%U %S %M", *map(str, words), "-o", str(folder / "out.png")]
        user, system, kilobytes = map(float, subprocess.run(line, check=True, capture_output=True).stderr.split()[-3:])
        print(f"replay of {seconds} s of blizzard: {user + system:.2f} s of processor time, {kilobytes / 1024:.0f} MB")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        storms(sys.argv[1], Path(folder))
        replays(sys.argv[1], Path(folder))


if __name__ == "__main__":
    main()
