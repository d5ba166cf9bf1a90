#!/usr/bin/env python3
"""Puts faults into the GPU back ends, judges every image, and prints what was caught.

With scenes, it tells which faults their shots would not reveal. With none, it runs the project's own suite.
Exits with 1 if the oracle breaks a promise."""
import argparse
import json
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Callable, TypeVar

sys.dont_write_bytecode = True
import rivals
import suite
from corpus import Case, Row, Studio, list_faults
from drivers import DRIVERS, SOFTWARE, Failure, output
from table import Result, broken_promises, print_held_out, print_tables

In = TypeVar("In")
Out = TypeVar("Out")


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("scenes", nargs="*", type=Path, metavar="SCENE")
    add("--shot", action="append", metavar="NAME", help="may be repeated; default: every shot")
    add("--size", metavar="WxH", help="default: the shot's own")
    add("--samples", metavar="1|2|4|8", help="default: the shot's own")
    add("--driver", action="append", choices=DRIVERS, help="may be repeated; default: the software ones installed")
    add("--fault", action="append", metavar="NAME", help="a fault, a kind, or none; may be repeated; default: all")
    add("--every-driver", action="store_true", help="draw each fault on all drivers, not on one by lot")
    add("--rivals", action="store_true", help="also score odiff and pixelmatch, which it installs with npm")
    add("--only", choices=("draw", "judge"), help="draw and stop; or judge what the last run drew")
    add("--match", default="", metavar="REGEX", help="only the shots whose scene and flags it finds")
    add("--build", type=Path, default=suite.ROOT / "build", metavar="DIR", help="where the programs are")
    add("--out", type=Path, metavar="DIR", help="where images are kept between runs; default: BUILD/mutations")
    add("--jobs", type=int, default=os.cpu_count(), metavar="N")
    options = parser.parse_args()
    if not options.scenes and (options.shot or options.size or options.samples):
        parser.error("--shot, --size and --samples need a scene")
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    options.build = options.build.resolve()
    options.out = (options.out or options.build / "mutations").resolve()
    return options


def in_parallel(work: Callable[[In], Out], items: list[In], jobs: int, doing: str) -> list[Out]:
    done = []
    pool = ThreadPoolExecutor(jobs)
    try:
        for result in pool.map(work, items):
            done.append(result)
            if sys.stderr.isatty():
                print(f"\r{doing} {len(done)} of {len(items)}", end="\n" * (len(done) == len(items)), file=sys.stderr)
    finally:
        pool.shutdown(cancel_futures=True)
    return done


def users_cases(options: argparse.Namespace) -> list[Case]:
    extra = [word for key in ("size", "samples") if vars(options)[key] for word in (f"--{key}", vars(options)[key])]
    return [
        Case(scene, ["--shot", shot, *extra])
        for scene in dict.fromkeys(scene.resolve() for scene in options.scenes)
        for shot in dict.fromkeys(options.shot or suite.shot_names(options.build, scene))
    ]


def draw(options: argparse.Namespace) -> list[Row]:
    drivers = [DRIVERS[name] for name in dict.fromkeys(options.driver or [])]
    drivers = drivers or [driver for driver in SOFTWARE if driver.is_installed(options.build)]
    if not drivers:
        raise Failure(f"{options.build} has no back end; run scripts/packages.sh install backends, and make")
    faults = list_faults(options.build / f"goldenhour-{drivers[0].api}-faults")
    for name in options.fault or []:
        if name != "none" and not any(name in (fault.name, fault.kind) for fault in faults):
            raise Failure(f'there is no fault or kind "{name}"; goldenhour-{drivers[0].api}-faults --list names them')
    faults = [fault for fault in faults if not options.fault or {fault.name, fault.kind} & set(options.fault)]
    cases = users_cases(options) if options.scenes else suite.cases(options.build, options.out / "scenes")
    cases = [case for case in cases if re.search(options.match, " ".join([str(case.scene), *case.flags]))]
    if not cases:
        raise Failure(f'no shot matches "{options.match}"')
    options.out.mkdir(parents=True, exist_ok=True)

    def rows_of(case: Case) -> list[Row]:
        return Studio(case, options.build, options.out, drivers).rows(faults, options.every_driver)

    rows = [row for rows in in_parallel(rows_of, cases, options.jobs, "drawing shot") for row in rows]
    write_lines(options.out / "index.jsonl", [asdict(row) for row in rows])
    return rows


def write_lines(path: Path, values: list[dict[str, object]]) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text("".join(json.dumps(value) + "\n" for value in values))
    partial.replace(path)


def judge(options: argparse.Namespace, rows: list[Row]) -> list[Result]:
    def result_of(row: Row) -> Result:
        words = [options.build / "goldenhour", "judge", row.scene, row.image, *row.shot, "--json"]
        verdict = json.loads(output(*words, allowed=(0, 1)))
        first = (verdict.get("causes") or [{}])[0]
        return Result(row, not verdict["pass"], first.get("kind"), first.get("detail", ""))

    # A fault that stays within the correct drivers' range, even at full strength, is not in this shot.
    shown = [row for row in rows if not row.fault or row.levels_outside > 0]
    results = in_parallel(result_of, shown, options.jobs, "judging image")
    write_lines(
        options.out / "results.jsonl",
        [{**asdict(each.row), "pass": not each.failed, "cause": each.cause, "detail": each.detail} for each in results],
    )
    return results + [Result(row, False, None, "") for row in rows if row.fault and not row.levels_outside]


def main() -> int:
    options = parse()
    if options.only == "judge":
        rows = [Row(**json.loads(line)) for line in (options.out / "index.jsonl").read_text().splitlines()]
    else:
        rows = draw(options)
    if options.only == "draw":
        return 0
    results = judge(options, rows)
    installed = options.build / "rivals" if options.rivals else None
    working = [result for result in results if not result.row.held_out]
    if working:
        counted = [result.is_over for result in working]
        scored = [result.row for result in working]
        print_tables(working, rivals.verdicts(scored, counted, options.build / "goldenhour", installed))
    print_held_out(results)
    broken = broken_promises(results)
    for promise in broken:
        print(f"mutations: {promise}", file=sys.stderr)
    return 1 if broken else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failure, OSError, re.error) as failure:
        print(f"mutations: {failure}", file=sys.stderr)
        sys.exit(2)
