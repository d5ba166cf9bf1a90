"""Draws a shot correctly on every driver and with every fault, and keeps what it has drawn."""
import hashlib
import json
import shlex
import shutil
from contextlib import closing
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Callable

from drivers import Driver, Failure, Server, output

# A fault must be caught from this many levels outside the correct drivers' block means, and is subtle up to one more.
LINE = 3.0
MOST_TRIES = 8


@dataclass(frozen=True)
class Fault:
    name: str
    kind: str
    graded: bool
    source: str  # a hash of the file that defines it


@dataclass
class Case:
    scene: Path
    flags: list[str]
    stride: int = 1  # it gets every nth fault, or none for 0
    # Other correct back ends, as commands with {out}.
    others: dict[str, str] = field(default_factory=dict)
    only: list[str] | None = None  # the names of its faults
    held_out: bool = False


@dataclass
class Row:
    scene: str
    shot: list[str]
    size: str
    driver: str
    fault: str | None
    strength: float | None
    kind: str | None
    levels_outside: float
    image: str
    reference: str
    histogram: list[int]
    held_out: bool = False


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:8]


def list_faults(program: Path) -> list[Fault]:
    lines = (line.split() for line in output(program, "--list").splitlines())
    texts = [path.read_text() for path in sorted(Path(__file__).parents[1].glob("faults/*.c"))]
    return [
        Fault(name, kind, size == "graded", digest(*(text for text in texts if f'{{"{name}",' in text)))
        for name, kind, size, *_ in lines
    ]


def next_strength(tried: list[Row]) -> float:
    """Where the fault should land just over the line: by the secant, kept off the ends in case it moves in jumps."""
    points = [(row.strength or 0.0, row.levels_outside) for row in tried]
    high, above = min(point for point in points if point[1] >= LINE)
    low, below = max([(0.0, 0.0), *(point for point in points if point[0] < high)])
    share = (LINE + 0.5 - below) / (above - below)
    least = 0.0 if len(tried) == 1 else 0.1 if above < 0.9 * max(point[1] for point in points) else 0.4
    return float(f"{low + (high - low) * min(max(share, least), 0.9):.4g}")


def sizes_of(fault: Fault, draw: Callable[[float], Row]) -> list[Row]:
    """The whole fault, the weakest found that is over the line, and the strongest found that is under it."""
    tried = [draw(1.0)]
    while fault.graded and tried[0].levels_outside >= LINE and len(tried) < MOST_TRIES:
        strength = next_strength(tried)
        if LINE <= tried[-1].levels_outside <= LINE + 1 or any(row.strength == strength for row in tried):
            break
        tried.append(draw(strength))
    ranked = sorted(tried, key=lambda row: row.levels_outside)
    over = [row for row in ranked if row.levels_outside >= LINE]
    under = [row for row in ranked if 0 < row.levels_outside < LINE]
    kept = [row for row in tried if any(row is other for other in [tried[0], *over[:1], *under[-1:]])]
    for row in tried:
        if not any(row is other for other in kept):
            Path(row.image).unlink()
    return kept


class Studio:
    """One case's folder. What is in it stays while the reference and the first driver draw the same."""

    def __init__(self, case: Case, build: Path, out: Path, drivers: list[Driver]) -> None:
        self.case, self.build = case, build
        identity = digest(str(case.scene), case.flags)
        self.folder = out / f"{case.scene.stem}-{identity}"
        self.reference = self.folder / "reference.png"
        scratch = out / f"{identity}.png"

        def drawn(*words: object, environment: dict[str, str] | None = None) -> bytes:
            output(*words, "-o", scratch, environment=environment)
            contents = scratch.read_bytes()
            scratch.unlink()
            return contents

        render = [build / "goldenhour", "render", case.scene, *case.flags]
        reference = drawn(*render)
        self.size = "x".join(str(int.from_bytes(reference[at : at + 4], "big")) for at in (16, 20))
        single = drawn(*render, "--samples", 1) == reference
        self.drivers = [driver for driver in drivers if driver.multisamples or single]
        if not self.drivers:
            raise Failure(f"{case.scene}: {drivers[0].name} cannot draw four samples; add --samples 1")
        first = self.drivers[0]
        picture = drawn(build / f"goldenhour-{first.api}", case.scene, *case.flags, environment=first.environment())

        names = [driver.name for driver in self.drivers]
        self.log = self.folder / f"{digest(reference, picture, names, list(case.others))}.jsonl"
        if not self.log.exists():
            shutil.rmtree(self.folder, ignore_errors=True)
            self.folder.mkdir()
            self.reference.write_bytes(reference)
            (self.folder / f"{first.name}.png").write_bytes(picture)
            self.log.touch()
        # A line is all the sizes of one fault on one driver; one that was cut short has no line break.
        whole = self.log.read_text().rpartition("\n")[0].splitlines()
        self.log.write_text("".join(line + "\n" for line in whole))
        groups = [(source, [Row(**row) for row in rows]) for source, rows in map(json.loads, whole)]
        self.known = {(rows[0].driver, rows[0].fault, source): rows for source, rows in groups}

    def draw_correct(self) -> dict[str, Path]:
        images = {name: self.folder / f"{name}.png" for name in [*(d.name for d in self.drivers), *self.case.others]}
        for driver in self.drivers:
            if not images[driver.name].exists():
                program = self.build / f"goldenhour-{driver.api}"
                words = [program, self.case.scene, *self.case.flags, "-o", images[driver.name]]
                output(*words, environment=driver.environment())
        for name, command in self.case.others.items():
            if not images[name].exists():
                output(*(word.replace("{out}", str(images[name])) for word in shlex.split(command)))
        return images

    def row(self, measure: Server, image: Path, driver: str, fault: Fault | None, strength: float | None) -> Row:
        name, kind = (fault.name, fault.kind) if fault else (None, None)
        what = (str(self.case.scene), self.case.flags, self.size, driver, name, strength, kind)
        measured = json.loads(measure.ask(str(image)))
        return Row(*what, image=str(image), reference=str(self.reference), held_out=self.case.held_out, **measured)

    def draw_faults(self, measure: Server, driver: Driver, faults: list[Fault]) -> None:
        words = [self.build / f"goldenhour-{driver.api}-faults", self.case.scene, *self.case.flags, "-o", "-"]
        with closing(Server(*words, environment=driver.environment())) as painter:

            def draw(strength: float) -> Row:
                image = self.folder / f"{fault.name}-{strength:g}-{driver.name}.png"
                painter.ask(f"{fault.name}:{strength} {image}")
                return self.row(measure, image, driver.name, fault, strength)

            for fault in faults:
                rows = self.known[driver.name, fault.name, fault.source] = sizes_of(fault, draw)
                with self.log.open("a") as log:
                    print(json.dumps([fault.source, [asdict(row) for row in rows]]), file=log)

    def rows(self, faults: list[Fault], every_driver: bool) -> list[Row]:
        correct = self.draw_correct()
        shot = f"{self.case.scene.stem} {self.case.flags}"
        faults = faults[:: self.case.stride] if self.case.stride else []
        faults = [fault for fault in faults if self.case.only is None or fault.name in self.case.only]
        lot = {fault: int(digest(fault.name, shot), 16) for fault in faults}
        with closing(Server(self.build / "mutate/measure", self.reference, *correct.values())) as measure:
            rows = [self.row(measure, image, name, None, None) for name, image in correct.items()]
            for turn, driver in enumerate(self.drivers):
                mine = [fault for fault in faults if every_driver or lot[fault] % len(self.drivers) == turn]
                lacking = [fault for fault in mine if (driver.name, fault.name, fault.source) not in self.known]
                if lacking:
                    self.draw_faults(measure, driver, lacking)
                rows += [row for fault in mine for row in self.known[driver.name, fault.name, fault.source]]
        return rows
