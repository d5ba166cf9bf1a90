"""What the oracle costs, in renders of the same shot."""
import json
import statistics
import subprocess
from pathlib import Path

from measuring import Words, frame_time, output, print_table
from views import views

# Two that a cause explains, and one that none does, for which the search runs longest.
FAULTS = ("fog-color", "sky-turned", "vignette")
SIZES_AND_SAMPLES = (("480x270", 1), ("480x270", 4), ("1920x1080", 1))


def cost(program: Path, shot: Words, fault: str, image: Path) -> float:
    output(f"{program}-gl-faults", *shot, "--fault", fault, "-o", image)
    judge = list(map(str, (program, "judge", shot[0], image, *shot[1:], "--json")))
    ratios = []
    for _ in range(3):
        verdict = json.loads(subprocess.run(judge, stdout=subprocess.PIPE).stdout)
        ratios.append(verdict["milliseconds"] / frame_time([program, "bench", *shot, "--json"], 3))
    if verdict["pass"] and fault != "none":
        return float("nan")  # the shot does not reveal it
    if not verdict["pass"] and fault == "none":
        print(f"A false alarm: {' '.join(judge)}")
    return float(statistics.median(ratios))


def judging(program: Path, folder: Path) -> None:
    rows = [["", "size", "samples", "a pass", *FAULTS]]
    for view in views(folder):
        for size, samples in SIZES_AND_SAMPLES:
            costs = [cost(program, view.words(samples, size), fault, folder / "gpu.png") for fault in ("none", *FAULTS)]
            rows.append([view.name, size, str(samples), *(f"{each:.1f}".replace("nan", "unseen") for each in costs)])
    print_table("Judging llvmpipe's image, in renders", rows)
