#!/usr/bin/env python3
"""Puts two faults into one image, and counts how often judge names the kinds of both.

A pair counts only if each of its faults still shows beside the other: the image must fail "diff --tolerance gpu" against
the image that lacks that fault."""
import argparse
import json
import random
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
import suite
from corpus import Fault, list_faults
from drivers import DRIVERS, Failure, output

SHOTS = [("avenue", "darktide"), ("highlands", "dawnsong"), ("fields/valley", "slot"), ("fields/dark-shrine", "slot")]


class Shot:
    def __init__(self, options: argparse.Namespace, scene: str, name: str, folder: Path) -> None:
        self.build, self.driver, self.folder = options.build, DRIVERS[options.driver], folder
        self.words = [suite.ROOT / f"scenes/{scene}.json", *suite.flags(name, "320x180", 1)]

    def draw(self, *faults: Fault) -> Path:
        path = self.folder / f"{'+'.join(fault.name for fault in faults) or 'none'}.png"
        chosen = [word for option, fault in zip(("--fault", "--also"), faults) for word in (option, fault.name)]
        if not path.exists():
            program = self.build / f"goldenhour-{self.driver.api}-faults"
            output(program, *self.words, *chosen, "-o", path, environment=self.driver.environment())
        return path

    def verdict(self, *words: object) -> dict[str, list[dict[str, str]]]:
        return dict(json.loads(output(self.build / "goldenhour", *words, "--json", allowed=(0, 1))))

    def differ(self, first: Path, second: Path) -> bool:
        return not self.verdict("diff", first, second, "--tolerance", "gpu")["pass"]

    def both_show(self, pair: list[Fault]) -> bool:
        if not all(self.differ(self.draw(), self.draw(fault)) for fault in pair):
            return False
        try:
            return all(self.differ(self.draw(fault), self.draw(*pair)) for fault in pair)
        except Failure:  # Two faults may patch the same line of a shader.
            return False

    def causes(self, pair: list[Fault]) -> list[dict[str, str]]:
        return self.verdict("judge", *self.words, self.draw(*pair))["causes"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pairs", type=int, default=25, metavar="N", help="for each of the four shots")
    parser.add_argument("--match", default="", metavar="TEXT", help="only the scenes whose names have this")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--driver", choices=DRIVERS, default="llvmpipe")
    parser.add_argument("--build", type=Path, default=suite.ROOT / "build", metavar="DIR")
    parser.add_argument("--out", type=Path, metavar="DIR", help="where images are kept between runs")
    options = parser.parse_args()
    faults = list_faults(options.build / f"goldenhour-{DRIVERS[options.driver].api}-faults")
    faults = [fault for fault in faults if fault.kind != "unknown"]
    lots = random.Random(options.seed)
    named: list[int] = []
    with tempfile.TemporaryDirectory() as spare:
        for scene, name in (shot for shot in SHOTS if options.match in shot[0]):
            shot = Shot(options, scene, name, (options.out or Path(spare)) / scene)
            wanted = len(named) + options.pairs
            while len(named) < wanted:
                pair = lots.sample(faults, 2)
                if pair[0].kind == pair[1].kind or not shot.both_show(pair):
                    continue
                causes = shot.causes(pair)
                named.append(len({fault.kind for fault in pair} & {cause["kind"] for cause in causes}))
                if named[-1] < 2:
                    details = "; ".join(cause["detail"] for cause in causes)
                    print(f"{scene}: {pair[0].name} and {pair[1].name}: {details}", flush=True)
    print(f"Of {len(named)} pairs, both are named in {named.count(2)}, and one in {named.count(1)}.")


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as failure:
        print(f"pairs: {failure}", file=sys.stderr)
        sys.exit(2)
