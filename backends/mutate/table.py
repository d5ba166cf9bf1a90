"""The results as Markdown, and whether they meet the oracle's promises."""
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable

from causes import describes
from corpus import LINE, Row

LEAST_NAMED, MOST_GUESSED = 0.8, 0.1
# A method that knows no scene should catch a fault from this many levels outside.
PLAIN = 8.0

CAUGHT = [f"Caught, {LINE:g} levels or more outside", f"Caught, {LINE:g} to {LINE + 1:g}", "Caught, below the line"]
NAMED = ["Right kind", "Right cause", f"Right cause, {LINE:g} to {LINE + 1:g} outside"]


@dataclass
class Result:
    row: Row
    failed: bool
    cause: str | None
    detail: str

    @property
    def is_over(self) -> bool:
        return self.row.levels_outside >= LINE

    @property
    def is_subtle(self) -> bool:
        return self.is_over and self.row.levels_outside <= LINE + 1

    @property
    def is_under(self) -> bool:
        return 0 < self.row.levels_outside < LINE

    @property
    def is_named(self) -> bool:
        """By its kind."""
        return self.cause == self.row.kind

    @property
    def is_described(self) -> bool:
        """As the very mistake that it is. For a fault that no kind covers, it is enough to claim none."""
        return self.is_named and (self.row.kind == "unknown" or describes(self.row.fault or "", self.detail))


def score(answers: Iterable[bool]) -> str:
    """Only none is 0 %, and only all is 100 %."""
    found = list(answers)
    if not found:
        return ""
    percent = round(100 * sum(found) / len(found))
    if any(found) and not all(found):
        percent = min(max(percent, 1), 99)
    return f"{sum(found)} of {len(found)} ({percent} %)"


def print_table(title: str, head: list[str], lines: list[list[str]]) -> None:
    if lines:
        print(f"\n## {title}\n")
        for cells in [head, ["---"] * len(head), *lines]:
            print("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")


def catches(results: list[Result], fails: list[bool]) -> list[str]:
    pairs = list(zip(results, fails))
    return [
        score(fail for result, fail in pairs if not result.row.fault),
        score(fail for result, fail in pairs if result.is_over),
        score(fail for result, fail in pairs if result.is_subtle),
        score(fail for result, fail in pairs if result.is_under),
    ]


def plain_catches(results: list[Result], fails: list[bool]) -> str:
    return score(fail for result, fail in zip(results, fails) if result.row.levels_outside >= PLAIN)


def judged(results: list[Result]) -> list[str]:
    return catches(results, [result.failed for result in results])


def naming(results: list[Result]) -> list[str]:
    caught = [result for result in results if result.failed and result.row.levels_outside > 0]
    return [
        score(each.is_named for each in caught),
        score(each.is_described for each in caught),
        score(each.is_described for each in caught if each.is_subtle),
    ]


def grouped(results: list[Result], key: str) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(getattr(result.row, key), []).append(result)
    return groups


def shot_of(row: Row) -> str:
    return f"{Path(row.scene).stem} {' '.join(row.shot)}"


def print_tables(results: list[Result], rivals: dict[str, list[bool]]) -> None:
    faulty = [result for result in results if result.row.fault]
    methods = {"`judge`": [result.failed for result in results], **rivals}
    lines = [[name, *catches(results, fails), plain_catches(results, fails)] for name, fails in methods.items()]
    print_table("By method", ["Method", "False alarms", *CAUGHT, f"Caught, {PLAIN:g} or more"], lines)
    drivers = [[name, *judged(group)] for name, group in grouped(results, "driver").items()]
    print_table("By driver", ["Driver", "False alarms", *CAUGHT], drivers)
    kinds = [[kind, *judged(group)[1:], *naming(group)] for kind, group in grouped(faulty, "kind").items()]
    covered = [result for result in faulty if result.row.kind != "unknown"]
    total = [["all but unknown", *judged(covered)[1:], *naming(covered)]] if covered else []
    print_table("By kind", ["Kind", *CAUGHT, *NAMED], kinds + total)
    faults = grouped(faulty, "fault")
    lines = [[name, *judged(group)[1:], *naming(group)[:2]] for name, group in faults.items()]
    print_table("By fault", ["Fault", *CAUGHT, *NAMED[:2]], lines)

    peaks = {name: max(result.row.levels_outside for result in group) for name, group in faults.items()}
    hidden = [[name, f"{peak:.1f}"] for name, peak in peaks.items() if peak < LINE]
    print_table("Faults that no shot reveals", ["Fault", "Most levels outside, at full strength"], hidden)
    wrong = [
        [each.row.fault or "none", shot_of(each.row), f"{each.row.levels_outside:.1f}", each.detail, each.row.image]
        for each in results
        if (each.is_over and not each.failed) or (each.failed and not each.row.fault)
    ]
    print_table("Wrong verdicts", ["Fault", "Shot", "Levels outside", "Said", "Image"], wrong)


def print_held_out(results: list[Result]) -> None:
    """Totals only, so that nothing can be tuned on them."""
    lines = []
    for name, held_out in (("working", False), ("held out", True)):
        group = [result for result in results if result.row.held_out == held_out]
        covered = [result for result in group if result.row.kind != "unknown"]
        lines.append([name, str(len({shot_of(result.row) for result in group})), *judged(group), *naming(covered)])
    if any(result.row.held_out for result in results):
        print_table("Held out", ["Shots", "Count", "False alarms", *CAUGHT, *NAMED], lines)


def broken_promises(results: list[Result]) -> list[str]:
    caught = [result for result in results if result.failed and result.row.levels_outside > 0]
    covered = [result.is_described for result in caught if result.row.kind != "unknown"]
    guessed = [not result.is_named for result in caught if result.row.kind == "unknown"]
    promises = {
        "a correct image failed": any(result.failed and not result.row.fault for result in results),
        "a fault over the line passed": any(result.is_over and not result.failed for result in results),
        f"under {LEAST_NAMED:.0%} of the first causes are right": sum(covered) < LEAST_NAMED * len(covered),
        f"over {MOST_GUESSED:.0%} of the unknown faults were given a cause": sum(guessed) > MOST_GUESSED * len(guessed),
    }
    return [promise for promise, broken in promises.items() if broken]
