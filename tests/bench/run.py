"""run.py GOLDENHOUR [PART...]: speed and memory, as ratios to other programs measured in the same run."""
import sys
import tempfile
from pathlib import Path

from comparing import comparing, large_sets
from drawing import frames, processes, samples, threads, webassembly
from judging import failing_alike, judging, large_failures
from stages import stages
from weather import replays, states, storms

PARTS = (
    frames,
    samples,
    webassembly,
    processes,
    threads,
    stages,
    judging,
    large_failures,
    failing_alike,
    comparing,
    large_sets,
    storms,
    replays,
    states,
)


def main() -> None:
    parts = {part.__name__: part for part in PARTS}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(parts):
        sys.exit(f"{__doc__} The parts: {', '.join(parts)}.")
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[2:] or parts:
            parts[name](Path(sys.argv[1]).resolve(), Path(folder))


if __name__ == "__main__":
    main()
