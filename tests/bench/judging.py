"""What the oracle costs, in renders of the same shot."""
import json
import subprocess
from pathlib import Path
from typing import Sequence

from measuring import ON_LLVMPIPE, ROOT, Words, frame_time, in_turn, output, print_table, process_time, usage
from views import View, courtyard, views

# Two that a cause explains, a post-process, and two that nothing explains, for which the search runs longest.
FAULTS = ("sun-color", "object-lost", "vignette", "stale-tiles", "rim-light")


def judge_words(program: Path, shot: Words, fault: str, image: Path) -> list[str]:
    """Draws the image on llvmpipe first."""
    output(f"{program}-gl-faults", *shot, "--fault", fault, "-o", image)
    return list(map(str, (program, "judge", shot[0], image, *shot[1:], "--json")))


def renders(program: Path, shot: Words, judge: Sequence[str], fault: str, rounds: int) -> str:
    verdicts = []

    def judge_time() -> float:
        verdicts.append(json.loads(subprocess.run(judge, stdout=subprocess.PIPE).stdout))
        return float(verdicts[-1]["milliseconds"])

    judged, drawn = in_turn([judge_time, lambda: frame_time([program, "bench", *shot, "--json"], 3)], rounds)
    if verdicts[0]["pass"] != (fault == "none"):
        return "unseen" if verdicts[0]["pass"] else "false alarm"
    return f"{judged / drawn:.1f}"


def judging(program: Path, folder: Path) -> None:
    rows = [["", "a pass", *FAULTS]]
    for view in views(folder):
        rows.append([view.name])
        for fault in ("none", *FAULTS):
            judge = judge_words(program, view.words(), fault, folder / "gpu.png")
            rows[-1].append(renders(program, view.words(), judge, fault, 7 if fault == "none" else 1))
    print_table("Judging llvmpipe's 1080p image, in renders", rows)


def large_failures(program: Path, folder: Path) -> None:
    shots = {
        "highlands at 4K": View("", ROOT / "scenes/highlands.json", "dawnsong").words(size="3840x2160"),
        "5 million triangles": View("", courtyard(folder, 500, pbr=False), "noon").words(),
    }
    rows = [["", "fault", "renders", "times the memory"]]
    for name, shot in shots.items():
        render = usage(program, "render", *shot, "-o", folder / "ours.png")
        for fault in FAULTS:
            judge = judge_words(program, shot, fault, folder / "gpu.png")
            memory = usage(*judge, statuses=(0, 1)).peak_megabytes / render.peak_megabytes
            rows.append([name, fault, renders(program, shot, judge, fault, 1), f"{memory:.1f}"])
    print_table("A failing judge of a large shot", rows)


def failing_alike(program: Path, folder: Path) -> None:
    """Every shipped shot is drawn with the same bug."""
    scenes = [ROOT / name for name in output("make", "-s", "-C", ROOT, "print-SCENES").split()]
    size = ["--size", "352x198", "--samples", "1"]
    faults = ("none", "ambient-color", "fog-color", "srgb-twice", "upside-down")
    for scene in scenes:
        for shot in json.loads(output(program, "info", scene, "--json"))["shots"]:
            requests = "".join(f"{fault} {folder / fault / scene.stem / shot}.png\n" for fault in faults)
            words = [f"{program}-gl-faults", str(scene), "--shot", shot, *size, "-o", "-"]
            subprocess.run(words, input=requests, text=True, check=True, stdout=subprocess.DEVNULL, env=ON_LLVMPIPE)
    check = [program, "check", *scenes, *size, "-o", folder / "failures", "--against"]
    passing, *failing = (process_time([*check, folder / fault], (0, 1)) for fault in faults)
    rows = [[fault, f"{each / passing:.1f}"] for fault, each in zip(faults[1:], failing)]
    print_table("A check of every shipped shot with one bug, in passing checks", rows)
