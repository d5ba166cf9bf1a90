"""The shots that our own figures come from."""
import json
import shlex
import sys
from pathlib import Path
from random import Random

import courtyard
from corpus import Case
from drivers import output

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"

# The scene, the shot, its size and samples, and that it gets every nth fault. Other shots are only drawn correctly.
WITH_FAULTS = [
    ("avenue", "storm", "320x180", 4, 5),
    ("avenue", "darktide", "320x180", 4, 7),
    ("highlands", "dawnsong", "320x180", 4, 4),
    ("highlands", "sunset", "1920x1080", 4, 43),
    ("avenue", "midsong", "1280x720", 4, 0),
    ("fields/valley", "slot", "320x180", 1, 1),
    ("fields/dark-shrine-depths", "slot", "320x180", 1, 1),
]
# These get only the faults that need them.
FOR_EFFECTS = {
    ("scenes/avenue.json", "darktide"): ["windows-lost"],
    ("scenes/surfaces/awning.json", "dusk"): ["rain-under-roofs", "shelter-untilted", "road-dry", "reflections-lost"],
    ("scenes/surfaces/yard.json", "tracks"): ["snow-slides"],
    ("scenes/surfaces/fog.json", "night"): ["shafts-lost", "windows-lost", "headlights-lost"],
    ("tests/backends/rig.json", "noon"): ["height-fog-level", "height-fog-lost", "receivers-ignored", "shadows-lost"],
}


def flags(shot: str, size: str, samples: int) -> list[str]:
    return ["--shot", shot, "--size", size, "--samples", str(samples)]


def shot_names(build: Path, scene: Path) -> list[str]:
    return list(json.loads(output(build / "goldenhour", "info", scene, "--json"))["shots"])


def peer(scene: Path) -> dict[str, str]:
    words = [sys.executable, str(SHARED / "tools/peer"), str(scene), "shot", "{out}"]
    return {f"peer-{stack}": shlex.join([*words, stack]) for stack in ("llvmpipe", "llvmpipe-sse2", "softpipe")}


def held_out_case(number: int, stride: int, folder: Path) -> Case:
    """Nothing may be tuned on these: to mend what one shows, find a shot of your own that shows it too."""
    random = Random(number)
    samples = random.choice([1, 4])
    if number % 3 < 2:
        scene = courtyard.write_scene(folder / f"held-out-{number}", 1000 + number, pbr=number % 3 == 1)
        return Case(scene, flags(random.choice(["noon", "dusk"]), "320x180", samples), stride, held_out=True)
    scene = ROOT / "scenes" / random.choice(["avenue.json", "highlands.json"])
    moment = ["--time", f"{random.randrange(24)}:{random.randrange(60):02}", "--seconds", str(random.randrange(100))]
    shot = random.choice(["midsong", "storm", "snow"])
    return Case(scene, flags(shot, "352x198", samples) + moment, 5 * stride, held_out=True)


def cases(build: Path, folder: Path) -> list[Case]:
    """A third of them are held out, and so are a third of those with faults. Generated scenes go to the folder."""
    found = working_cases(build, folder)
    with_faults = sum(case.stride > 0 for case in found) // 2
    return found + [held_out_case(number, int(number < with_faults), folder) for number in range(len(found) // 2)]


def working_cases(build: Path, folder: Path) -> list[Case]:
    found = [Case(ROOT / f"scenes/{name}.json", flags(shot, size, n), nth) for name, shot, size, n, nth in WITH_FAULTS]
    for (name, shot), only in FOR_EFFECTS.items():
        found.append(Case(ROOT / name, flags(shot, "320x180", 1), only=only))
    for pbr in (False, True):
        scene = courtyard.write_scene(folder / "working", pbr=pbr)
        found += [Case(scene, flags("noon", "320x180", 1)), Case(scene, flags("dusk", "320x180", 4))]
    if SHARED.exists():
        city = SHARED / "data/bench/city-1.json"
        found += [
            Case(probe, ["--shot", "shot"], 1, peer(probe)) for probe in sorted(SHARED.glob("data/probes/*.json"))
        ]
        found += [Case(city, flags("shot", "480x270", 1), 2), Case(city, ["--shot", "shot"], 0, peer(city))]
    else:
        print(f"skipped the probes, the city and their back end: there is no {SHARED}", file=sys.stderr)
    for scene in sorted(
        [*ROOT.glob("scenes/*.json"), *ROOT.glob("scenes/fields/*.json"), *ROOT.glob("scenes/surfaces/*.json")]
    ):
        for number, shot in enumerate(shot_names(build, scene)):
            case = Case(scene, flags(shot, "320x180", 4 if number % 3 == 2 else 1), 0)
            if not any((case.scene, case.flags) == (other.scene, other.flags) for other in found):
                found.append(case)
    return found
