"""What other ways to compare images make of the same pictures, against our render as their golden."""
import json
import re
from pathlib import Path

from corpus import Row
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


def verdicts(rows: list[Row], counted: list[bool], installed: Path | None) -> dict[str, list[bool]]:
    """For each rival's name, which images it fails."""
    tolerance, budget, fails = best_threshold(rows, counted)
    found = {f"best global threshold: {budget:.2%} of pixels over {tolerance} levels": fails}
    if installed:
        install(installed)
        for name, measure in (("odiff", odiff_shares), ("pixelmatch", pixelmatch_shares)):
            shares = measure(rows, installed)
            budget, fails = over_budget(rows, shares)
            found[f"{name}, failing on any pixel"] = [share > 0 for share in shares]
            found[f"{name}, allowing {budget:.2%} of pixels"] = fails
    return found
