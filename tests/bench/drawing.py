"""Drawing, against llvmpipe. Our frame is built afresh each time; llvmpipe's is only drawn and read back."""
import importlib
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from measuring import SHARED, Words, frame_time, in_turn, output, print_table, process_time, usage
from stages import profile
from views import View, views

ROUNDS, OUR_FRAMES, THEIR_FRAMES = 3, 9, 3
# A ratio near 2 is swamped by a shared machine's moods unless its sides take many short turns.
THREAD_ROUNDS, THREAD_FRAMES = 31, 5


def peer(view: View, folder: Path) -> list[object]:
    """The driver program with the view's vertices and shaders made ready, so that its Python is never timed."""
    sys.path.append(str(SHARED / "tools"))
    core, glpeer = map(importlib.import_module, ("core", "glpeer"))
    saved = folder / f"{view.scene.stem}.frame"
    if not saved.exists():
        glpeer.save(core.load(view.scene, view.shot), saved)
    return [glpeer.program(), saved, folder / "theirs.png"]


def peer_frame_time(words: Words) -> float:
    return float(output(*words, THEIR_FRAMES).split("\t")[1])


def print_ratios(title: str, unit: str, figures: dict[str, list[float]]) -> None:
    rows = [[name, f"{a:.1f} {unit}", f"{b:.1f} {unit}", f"{b / a:.2f}"] for name, (a, b) in figures.items()]
    mean = statistics.geometric_mean(b / a for a, b in figures.values())
    print_table(title, [["", "goldenhour", "llvmpipe", "ratio"], *rows, ["geometric mean", "", "", f"{mean:.2f}"]])


def warm_frames(program: Path, folder: Path, samples: int, timed: Words = ()) -> dict[str, list[float]]:
    """`timed` starts another build of the program."""
    figures = {}
    for view in views(folder):
        ours = partial(frame_time, [*(timed or [program]), "bench", *view.words(samples), "--json"], OUR_FRAMES)
        theirs = partial(frame_time, [f"{program}-gl", *view.words(samples)], THEIR_FRAMES)
        if view.core and samples == 1:
            theirs = partial(peer_frame_time, peer(view, folder))
        figures[view.name] = in_turn([ours, theirs], ROUNDS)
    return figures


def frames(program: Path, folder: Path) -> None:
    print_ratios("A warm 1080p frame", "ms", warm_frames(program, folder, 1))


def samples(program: Path, folder: Path) -> None:
    print_ratios("A warm 1080p frame of 4 samples", "ms", warm_frames(program, folder, 4))


def webassembly(program: Path, folder: Path) -> None:
    command = program.parent / "wasm/package/dist/command.js"
    if not command.exists():
        print('\nWebAssembly is left out: run "make npm" first.')
        return
    figures = warm_frames(program, folder, 1, ["node", command])
    print_ratios("A warm 1080p frame in Node.js, against native llvmpipe", "ms", figures)


def processes(program: Path, folder: Path) -> None:
    times, peaks = {}, {}
    for view in views(folder):
        ours = [program, "render", *view.words(), "-o", folder / "ours.png"]
        theirs = peer(view, folder) if view.core else [f"{program}-gl", *view.words(), "-o", folder / "theirs.png"]
        process_time(theirs)  # fills its shader cache
        times[view.name] = in_turn([partial(process_time, ours), partial(process_time, theirs)], ROUNDS)
        peaks[view.name] = [usage(*words).peak_megabytes for words in (ours, theirs)]
    print_ratios("From the start of the process to a written 1080p PNG", "ms", times)
    print_ratios("That process's peak memory", "MB", peaks)


def two_at_once(words: Words) -> float:
    """The time for each frame from two processes that share nothing: the best that this machine lets two threads do."""
    with ThreadPoolExecutor(2) as pool:
        return 1 / sum(1 / each for each in pool.map(frame_time, [words] * 2, [THREAD_FRAMES] * 2))


def threads(program: Path, folder: Path) -> None:
    rows = [["", "one", "two", "ratio", "as two processes", "serial", "critical path"]]
    for view in views(folder):
        commands = [[program, "bench", *view.words(), "--json", "--threads", count] for count in (1, 2)]
        measures = [
            *(partial(frame_time, words, THREAD_FRAMES) for words in commands),
            partial(two_at_once, commands[0]),
        ]
        one, two, apart = in_turn(measures, THREAD_ROUNDS)
        divided = profile(program, view, threads=16)
        shares = (f"{100 * share:.1f} %" for share in (divided.serial, divided.critical))
        rows.append([view.name, f"{one:.1f} ms", f"{two:.1f} ms", f"{one / two:.2f}", f"{one / apart:.2f}", *shares])
    print_table("Threads", rows)
