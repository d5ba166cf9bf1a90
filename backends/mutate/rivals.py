"""What ways to compare images that know no scene make of the same pictures."""
import json
import re
import tempfile
from pathlib import Path

from corpus import Row, digest
from drivers import output

PACKAGES = ["odiff-bin@4.5.0", "pixelmatch@8.0.0", "pngjs@7.0.0"]


def install(folder: Path) -> None:
    if not (folder / "node_modules/pixelmatch").exists():
        output("npm", "install", "--silent", "--prefix", folder, *PACKAGES)


def pixel_count(row: Row) -> int:
    return sum(row.histogram)


def odiff_shares(rows: list[Row], installed: Path) -> list[float]:
    """The share of pixels that differ, at its default threshold and with its anti-aliasing detection."""
    program = next(installed.glob("node_modules/@odiff/*/odiff"))
    shares = []
    for row in rows:
        text = output(program, "--antialiasing", "--parsable-stdout", row.reference, row.image, allowed=(0, 22))
        count = re.match(r"\d+", text)
        shares.append((int(count[0]) if count else 0) / pixel_count(row))
    return shares


def pixelmatch_shares(rows: list[Row], installed: Path) -> list[float]:
    pairs = installed / "pairs.json"
    pairs.write_text(json.dumps([[row.reference, row.image] for row in rows]))
    counts = json.loads(output("node", Path(__file__).with_name("pixelmatch.mjs"), installed, pairs))
    return [count / pixel_count(row) for count, row in zip(counts, rows)]


def over_budget(rows: list[Row], shares: list[float]) -> tuple[float, list[bool]]:
    """With hindsight: the least share of pixels at which no correct image fails, and which images exceed it."""
    budget = max(share for share, row in zip(shares, rows) if not row.fault)
    return budget, [share > budget for share in shares]


def best_threshold(rows: list[Row], counted: list[bool]) -> tuple[int, float, list[bool]]:
    """The tolerance in levels, and the budget of pixels beyond it, that catch the most with no false alarm."""
    beyond = [pixel_count(row) for row in rows]
    choices = []
    for tolerance in range(255):
        beyond = [count - row.histogram[tolerance] for count, row in zip(beyond, rows)]
        budget, fails = over_budget(rows, [count / pixel_count(row) for count, row in zip(beyond, rows)])
        choices.append((tolerance, budget, fails))
    return max(choices, key=lambda choice: sum(fail and wanted for fail, wanted in zip(choice[2], counted)))


def another_drivers_picture(row: Row, correct: list[Row]) -> str:
    """A team's golden comes from another machine than the one under test. Its driver is picked by lot."""
    others = [each.image for each in correct if each.reference == row.reference and each.driver != row.driver]
    if not others:
        return row.reference
    return others[int(digest(Path(row.scene).stem, row.shot, Path(row.image).name), 16) % len(others)]


def gpu_tolerance_fails(program: Path, goldens: list[str], rows: list[Row]) -> list[bool]:
    """All the pairs go to one run, as two folders."""
    names = [f"{number}.png" for number in range(len(rows))]
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, "expected"), Path(scratch, "actual")]
        for folder, images in zip(folders, (goldens, [row.image for row in rows])):
            folder.mkdir()
            for name, image in zip(names, images):
                (folder / name).symlink_to(image)
        results = json.loads(output(program, "diff", *folders, "--tolerance", "gpu", "--json", allowed=(0, 1)))
    passes = {result["name"]: result["pass"] for result in results["results"]}
    return [not passes[name] for name in names]


def verdicts(rows: list[Row], counted: list[bool], program: Path, installed: Path | None) -> dict[str, list[bool]]:
    """For each rival's name, which images it fails."""
    tolerance, budget, fails = best_threshold(rows, counted)
    correct = [row for row in rows if not row.fault]
    goldens = {"our render": [row.reference for row in rows]}
    if len({row.driver for row in correct}) > 1:
        goldens["another driver"] = [another_drivers_picture(row, correct) for row in rows]
    found = {
        f"`diff --tolerance gpu`, against {name}": gpu_tolerance_fails(program, images, rows)
        for name, images in goldens.items()
    }
    found[f"best global threshold: {budget:.2%} of pixels over {tolerance} levels"] = fails
    if installed:
        install(installed)
        for name, measure in (("odiff", odiff_shares), ("pixelmatch", pixelmatch_shares)):
            shares = measure(rows, installed)
            budget, fails = over_budget(rows, shares)
            found[f"{name}, failing on any pixel"] = [share > 0 for share in shares]
            found[f"{name}, allowing {budget:.2%} of pixels"] = fails
    return found
