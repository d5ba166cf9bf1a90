"""run.py GOLDENHOUR [PART...]: speed and memory, as ratios to other programs measured in the same run."""
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
ODIFF = "odiff-bin@4.5.0"


def output(*words: object) -> str:
    return subprocess.run([str(word) for word in words], check=True, stdout=subprocess.PIPE, text=True).stdout


def peak_megabytes(*words: object) -> float:
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, words)], check=True, capture_output=True, text=True)
    return int(done.stderr.split()[-1]) / 1024


def process_times(commands: list[list[object]], rounds: int = 21) -> list[float]:
    """Median milliseconds. The commands take turns, so that a busy moment costs them alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(rounds):
        for words, taken in zip(commands, times):
            start = time.perf_counter()
            status = subprocess.run([str(word) for word in words], capture_output=True).returncode
            taken.append(1000 * (time.perf_counter() - start))
            if status not in (1, 22):  # each program's way to say that images differ
                sys.exit(f"{words} exited with {status}")
    return [statistics.median(taken) for taken in times]


def frame_time(program: Path, *words: object, frames: int = 20) -> float:
    return float(json.loads(output(program, "bench", *words, "--frames", frames, "--json"))["ms_per_frame"])


def rendering(program: Path, folder: Path) -> None:
    city = SHARED / "data/bench/city-1.json"
    if city.exists():
        ours, theirs = [], []
        for _ in range(3):
            ours.append(frame_time(program, city))
            theirs.append(
                float(
                    output(
                        sys.executable, SHARED / "tools/peer", city, "shot", folder / "peer.png", "llvmpipe", 20
                    ).split()[0]
                )
            )
        a, b = statistics.median(ours), statistics.median(theirs)
        print(f"city, 1080p, warm frame: {a:.1f} ms; llvmpipe {b:.1f} ms; {b / a:.2f} times as fast")
        print(f"city, 1080p, peak memory: {peak_megabytes(program, 'render', city, '-o', folder / 'city.png'):.0f} MB")
    else:
        print(f"skipped the comparison with llvmpipe: there is no {SHARED}")


def on_llvmpipe(program: Path, *words: object) -> str:
    environment = {**os.environ, "LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe"}
    command = [str(word) for word in (program, *words)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=environment).stdout


def shots(size: str) -> dict[str, list[object]]:
    found: dict[str, list[object]] = {
        f"{scene}/{shot}, {size}, samples {n}": [ROOT / f"scenes/{scene}.json", "--shot", shot, "--samples", n]
        for scene, shot in (("avenue", "storm"), ("highlands", "dawnsong"))
        for n in (1, 4)
    }
    if (city := SHARED / "data/bench/city-1.json").exists():
        found[f"city, {size}, samples 1"] = [city]
    return {name: [*words, "--size", size] for name, words in found.items()}


def against_gl(program: Path, folder: Path) -> None:
    """Our time includes building the frame. The back end's is drawing and reading back alone."""
    for name, shot in shots("1920x1080").items():
        rounds = [
            (
                frame_time(program, *shot, frames=5),
                json.loads(on_llvmpipe(Path(f"{program}-gl"), *shot, "--frames", 3))["ms_per_frame"],
            )
            for _ in range(3)
        ]
        ours, theirs = (statistics.median(times) for times in zip(*rounds))
        print(f"{name}: {ours:.1f} ms; goldenhour-gl on llvmpipe {theirs:.1f} ms; {theirs / ours:.2f} times as fast")


def judging(program: Path, folder: Path) -> None:
    image = folder / "gpu.png"

    def cost(shot: list[object], fault: str, rounds: int) -> float:
        on_llvmpipe(Path(f"{program}-gl-faults"), *shot, "--fault", fault, "-o", image)
        words = [str(word) for word in (program, "judge", shot[0], image, *shot[1:], "--json")]
        ratios = []
        for _ in range(rounds):
            verdict = json.loads(subprocess.run(words, stdout=subprocess.PIPE).stdout)
            if verdict["pass"] != (fault == "none"):
                print(f"  judge {'passes' if verdict['pass'] else 'fails'} the next shot with the fault {fault}")
            ratios.append(verdict["milliseconds"] / frame_time(program, *shot, frames=3))
        return float(statistics.median(ratios))

    large = {name: shot for name, shot in shots("1920x1080").items() if "avenue" not in name and "samples 1" in name}
    for name, shot in (shots("480x270") | large).items():
        costs = [cost(shot, fault, 1) for fault in ("fog-color", "sky-turned", "vignette")]
        passing = cost(shot, "none", 3)
        print(f"{name}: a pass costs {passing:.1f} renders, and a diagnosis {min(costs):.0f} to {max(costs):.0f}")


def comparing(program: Path, folder: Path) -> None:
    installed = program.parent / "odiff"
    output("npm", "install", "--silent", "--prefix", installed, ODIFF)
    odiff = next(installed.glob("node_modules/@odiff/*/odiff"))  # the program itself, without Node's start-up
    a, b, picture = folder / "a.png", folder / "b.png", folder / "difference.png"
    for path, without in ((a, "particles"), (b, "headlights")):
        output(
            program,
            "render",
            ROOT / "scenes/avenue.json",
            "--shot",
            "storm",
            "--size",
            "1920x1080",
            "--without",
            without,
            "-o",
            path,
        )
    for saved_by in ("goldenhour", "ImageMagick"):
        times = process_times(
            [
                [odiff, a, b],
                [program, "diff", a, b],
                [odiff, a, b, picture],
                [program, "diff", a, b, "-o", picture],
                [program, "diff", a, b, "--flip"],
            ]
        )
        print(f"diff of a 1080p pair saved by {saved_by}:")
        print(f"  plain: {times[1]:.0f} ms; odiff {times[0]:.0f} ms; {times[0] / times[1]:.2f} times as fast")
        print(f"  with a picture: {times[3]:.0f} ms; odiff {times[2]:.0f} ms; {times[2] / times[3]:.2f} times as fast")
        print(f"  with FLIP: {times[4]:.0f} ms; {times[4] / times[0]:.2f} times odiff's plain time")
        output("mogrify", a, b)


def large_sets(program: Path, folder: Path) -> None:
    for count in (100, 1000):
        scene = folder / f"set-{count}.json"
        scene.write_text(
            json.dumps(
                {
                    "size": [640, 360],
                    "cameras": {"c": {"position": [0, -3, 2], "look_at": [0, 0, 0]}},
                    "objects": [{"mesh": {"box": [1, 1, 1]}}],
                    "shots": [{"name": f"s{i}"} for i in range(count)],
                }
            )
        )
        golden = ["--golden", folder / f"golden-{count}"]
        output(program, "approve", scene, *golden)
        print(
            f"check of {count} shots at 640x360, peak memory: {peak_megabytes(program, 'check', scene, *golden, '--junit', folder / 'j.xml'):.1f} MB"
        )


def states(program: Path, folder: Path) -> None:
    for scene in ("avenue", "highlands"):
        words = [
            "bench",
            ROOT / f"scenes/{scene}.json",
            "--climate",
            "autumn",
            "--size",
            "640x360",
            "--samples",
            1,
            "--json",
        ]
        rounds = [
            [json.loads(output(program, *words, "--ticks", ticks)) for ticks in (0, 390 * 2743200)] for _ in range(7)
        ]
        first, late = (min(run["us_per_state"] for run in runs) for runs in zip(*rounds))
        frame = min(run["ms_per_frame"] for runs in rounds for run in runs)
        print(
            f"{scene}, a state under fronts: {first:.1f} us on day one, {late:.1f} us in year 400; {max(first, late) / frame / 10:.2f} % of a 640x360 frame"
        )


def main() -> None:
    parts = {part.__name__: part for part in (rendering, against_gl, judging, states, comparing, large_sets)}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(parts):
        sys.exit(f"{__doc__} The parts: {', '.join(parts)}.")
    with tempfile.TemporaryDirectory() as folder:
        for measure in (parts[name] for name in sys.argv[2:] or parts):
            measure(Path(sys.argv[1]).resolve(), Path(folder))


if __name__ == "__main__":
    main()
