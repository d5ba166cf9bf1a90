"""Where a frame's time goes on one thread: profile.c takes samples, and debug information says whose code each is in."""
import json
import re
import statistics
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from measuring import output, print_table
from views import HEIGHT, WIDTH, View, views

# In the order of the pipeline. Code from any other file counts for the function that it was inlined into.
STAGES = {
    "build the frame": r"ref/(world|scene|effects|frame)/|ref/shade/stage\.c|raster/(mesh|texture)\.c",
    "set up and bin": r"raster/(kernel/setup|bins|clip)\.c",
    "coverage and depth": r"raster/kernel/(tile|queue)\.c|kernel/(draw_tile|map_tile|begin)\.c",
    "interpolate": r"kernel/(attributes|interpolate)\.c",
    "texture": r"kernel/(sampler|texture)\.c",
    "light": r"kernel/light\.c",
    "read shadows": r"kernel/shadow\.c|shade/shadow_maps\.c",
    "water and air": r"kernel/(weathering|streaks)\.c|shade/mirror_maps\.c",
    "emission, fog, blend": r"kernel/(shade|blend)\.c",
    "resolve and store": r"kernel/(resolve|store)\.c",
}
REST = "other, and the C library"


@dataclass
class Profile:
    cycles_per_pixel: float
    serial: float  # the share of the time that is outside every parallel loop
    critical: float  # the share that any number of threads would still take
    samples: Counter[int]


def profile(program: Path, view: View, threads: int = 1) -> Profile:
    """`threads` sets how finely the work is divided. One thread does it all."""
    settings = ["size", f"{WIDTH}x{HEIGHT}", "samples", 1]
    taken = json.loads(output(program.parent / "profile", view.scene, view.shot, threads, 15, *settings))
    whole, serial, critical = (
        statistics.median(frame[key] for frame in taken["frames"]) for key in ("whole", "serial", "critical")
    )
    cycles = whole * taken["cycles_per_second"] / (WIDTH * HEIGHT)
    return Profile(cycles, serial / whole, critical / whole, Counter(taken["samples"]))


def stage_of(files: list[str]) -> str:
    return next((name for file in files for name, pattern in STAGES.items() if re.search(pattern, file)), REST)


def by_stage(program: Path, taken: Profile) -> list[float]:
    listed = output("addr2line", "-ai", "-e", program.parent / "profile", *map(hex, taken.samples))
    counts = dict.fromkeys([*STAGES, REST], 0)
    for files, count in zip(re.split(r"^0x\w+\n", listed, flags=re.MULTILINE)[1:], taken.samples.values()):
        counts[stage_of(files.splitlines())] += count
    return [taken.cycles_per_pixel * count / taken.samples.total() for count in counts.values()]


def stages(program: Path, folder: Path) -> None:
    columns = [["", *STAGES, REST, "all"]]
    for view in views(folder):
        cycles = by_stage(program, profile(program, view))
        columns.append([view.name, *(f"{each:.1f}" for each in [*cycles, sum(cycles)])])
    print_table("Cycles for each pixel of a 1080p frame", list(zip(*columns)))
