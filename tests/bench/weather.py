"""What the world's state, its history and the weather's effects on surfaces cost."""
import json
import shutil
from functools import partial
from pathlib import Path
from typing import Any

from measuring import ROOT, frame_time, in_turn, output, print_table, usage

SCENES = ROOT / "scenes"
TICKS_A_YEAR = 2743200


def untouched(value: Any) -> Any:
    """The avenue as if these effects did not exist."""
    if isinstance(value, dict):
        return {key: untouched(each) for key, each in value.items() if key not in ("effects", "finish", "sway")}
    if isinstance(value, list):
        return [untouched(each) for each in value]
    return value


def storms(program: Path, folder: Path) -> None:
    avenue, plain = SCENES / "avenue.json", shutil.copytree(SCENES, folder / "plain") / "avenue.json"
    for part in plain.parent.rglob("*.json"):
        part.write_text(json.dumps(untouched(json.loads(part.read_text()))))
    cases: dict[str, list[object]] = {
        "plain": [plain, "--set", "effects=none"],
        "turned off": [avenue, "--set", "effects=none"],
        "wet": [avenue],
    }
    commands = [
        [program, "bench", *words, "--shot", "storm", "--size", "1280x720", "--json"] for words in cases.values()
    ]
    times = in_turn([partial(frame_time, words, 9) for words in commands], 5)
    rows = [[name, f"{time:.1f} ms", f"{time / times[0]:.2f}"] for name, time in zip(cases, times)]
    print_table("Effects on surfaces, in the avenue's storm", rows)


def replays(program: Path, folder: Path) -> None:
    scene = folder / "blizzard.json"
    surfaces = {"effects": ["shelter", "deep_snow"], "history": "snow", "snowfall": 0.0002, "length": 3600}
    scene.write_text(json.dumps({"include": str(SCENES / "surfaces/drift.json"), "surfaces": surfaces}))
    rows = [["", "processor time", "peak memory"]]
    for seconds in (100, 400, 1600):
        words = [program, "render", scene, "--shot", "blizzard", "--size", "64x36", "--seconds", seconds]
        used = usage(*words, "-o", folder / "out.png")
        rows.append([f"{seconds} s", f"{used.processor_seconds:.2f} s", f"{used.peak_megabytes:.0f} MB"])
    print_table("Replaying a blizzard", rows)


def states(program: Path, folder: Path) -> None:
    rows = [["", "day one", "year 400", "of a 640x360 frame"]]
    for scene in ("avenue", "highlands"):
        words = [program, "bench", SCENES / f"{scene}.json", "--climate", "autumn", "--size", "640x360", "--samples", 1]
        rounds = [
            [json.loads(output(*words, "--json", "--ticks", ticks)) for ticks in (0, 390 * TICKS_A_YEAR)]
            for _ in range(7)
        ]
        first, late = (min(run["us_per_state"] for run in runs) for runs in zip(*rounds))
        frame = min(run["ms_per_frame"] for runs in rounds for run in runs)
        rows.append([scene, f"{first:.1f} us", f"{late:.1f} us", f"{max(first, late) / frame / 10:.2f} %"])
    print_table("A state under fronts", rows)
