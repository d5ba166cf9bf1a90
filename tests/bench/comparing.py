"""Comparing images, against odiff; and the memory that a large golden set takes."""
import json
from functools import partial
from pathlib import Path

from measuring import ROOT, in_turn, output, print_table, process_time, usage

ODIFF = "odiff-bin@4.5.0"
VERDICTS = (0, 1, 22)  # the same; and each program's way to say that images differ


def odiff_in(folder: Path) -> Path:
    """The program itself, without Node's start-up."""
    output("npm", "install", "--silent", "--prefix", folder, ODIFF)
    return next(folder.glob("node_modules/@odiff/*/odiff"))


def comparing(program: Path, folder: Path) -> None:
    odiff = odiff_in(program.parent / "odiff")
    a, b, twin, near, picture = (folder / f"{name}.png" for name in ("a", "b", "twin", "near", "difference"))
    storm = [ROOT / "scenes/avenue.json", "--shot", "storm", "--size", "1920x1080"]
    for path, without in ((a, "particles"), (twin, "particles"), (b, "headlights"), (near, "particles,headlights")):
        output(program, "render", *storm, "--without", without, "-o", path)
    cases: dict[str, tuple[list[object], list[object]]] = {
        "diff": ([a, b], [a, b]),
        "diff, of an equal pair": ([a, twin], [a, twin]),
        "diff --tolerance gpu": ([a, b, "--tolerance", "gpu"], [a, b, "--antialiasing"]),
        "the same, where little differs": ([a, near, "--tolerance", "gpu"], [a, near, "--antialiasing"]),
        "diff -o": ([a, b, "-o", picture], [a, b, picture]),
        "diff --flip, which odiff lacks": ([a, b, "--flip"], [a, b]),
    }
    for saved_by in ("goldenhour", "ImageMagick"):
        rows = [["", "goldenhour", "odiff", "ratio"]]
        for name, (our_words, their_words) in cases.items():
            commands = ([program, "diff", *our_words], [odiff, *their_words])
            ours, theirs = in_turn([partial(process_time, words, VERDICTS) for words in commands], 21)
            rows.append([name, f"{ours:.0f} ms", f"{theirs:.0f} ms", f"{theirs / ours:.2f}"])
        print_table(f"A 1080p pair as {saved_by} saves it", rows)
        output("mogrify", a, b, twin, near)


def large_sets(program: Path, folder: Path) -> None:
    rows = []
    for count in (100, 1000):
        scene = folder / f"set-{count}.json"
        content = {
            "size": [640, 360],
            "cameras": {"c": {"position": [0, -3, 2], "look_at": [0, 0, 0]}},
            "objects": [{"mesh": {"box": [1, 1, 1]}}],
            "shots": [{"name": f"s{i}"} for i in range(count)],
        }
        scene.write_text(json.dumps(content))
        golden = ["--golden", folder / f"golden-{count}"]
        output(program, "approve", scene, *golden)
        peak = usage(program, "check", scene, *golden, "--junit", folder / "results.xml").peak_megabytes
        rows.append([f"{count} shots", f"{peak:.1f} MB"])
    print_table("The peak memory of check, at 640x360", rows)
