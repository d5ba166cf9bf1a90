"""A port of the hash, the fronts and the play hash, written from the manual alone. Run it to write docs/vectors/."""
import math
from pathlib import Path

KINDS = ("clear", "overcast", "rain", "storm", "fog", "snow")
ROOT = Path(__file__).resolve().parents[2]


def fold(state: int, *numbers: int) -> int:
    for number in numbers:
        x = ((state ^ number) + 0x9E3779B9) % 2**32
        x = (x ^ x >> 16) * 0x7FEB352D % 2**32
        x = (x ^ x >> 15) * 0x846CA68B % 2**32
        state = x ^ x >> 16
    return state


def unit(*numbers: int) -> float:
    return (fold(0, *numbers) >> 8) / 2**24


def climates() -> dict[str, list[int]]:
    """The odds, from the manual's own table."""
    rows = [
        [cell.strip(" `") for cell in line.split("|")[1:8]]
        for line in (ROOT / "docs/world.md").read_text().splitlines()
    ]
    return {row[0]: [int(n) for n in row[1:]] for row in rows if len(row) == 7 and all(n.isdigit() for n in row[1:])}


def front(seed: int, odds: list[int], number: int) -> tuple[str, float]:
    chance = unit(seed, number // 8, 1) if unit(seed, number, 2) < 0.75 else unit(seed, number, 3)
    kind = [kind for kind, count in zip(KINDS, odds) for _ in range(count)][math.floor(chance * sum(odds))]
    return kind, 0.4 + 0.6 * unit(seed, number, 4)


def files() -> dict[str, str]:
    hashes = [
        f"{a},{b},{c},{fold(0, a, b, c)},{unit(a, b, c)!r}"
        for a in (0, 1, 2**32 - 1)
        for b in (0, 42, 2**31)
        for c in (0, 3)
    ]
    fronts = [
        f"{30 * n + 10},{seed},{name},{','.join(map(str, front(seed, odds, n)))}"
        for name, odds in climates().items()
        for seed in (0, 2**32 - 1)
        for n in (0, 1, 7, 8, 9, 100, 6900000)
    ]
    # Under a forced storm the ground is soaked, and these minutes are fully dark or light.
    play = [
        f"{minutes},{fold(0, math.floor(minutes), 64, 0, 0, 64, 0, dark)}"
        for minutes, dark in ((0, 64), (720.9, 0), (1380, 64), (207360720, 0))
    ]
    return {
        "hash.csv": "\n".join(["a,b,c,hash3,unit", *hashes, ""]),
        "fronts.csv": "\n".join(["minutes,seed,climate,weather.kind,weather.intensity", *fronts, ""]),
        "storm-play.csv": "\n".join(["minutes,play.hash", *play, ""]),
    }


if __name__ == "__main__":
    for name, text in files().items():
        (ROOT / "docs/vectors" / name).write_text(text)
