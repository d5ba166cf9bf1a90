"""The shots that speed is measured on."""
import json
from dataclasses import dataclass
from pathlib import Path

from measuring import ROOT, SHARED

WIDTH, HEIGHT = 1920, 1080
CITY = SHARED / "data/bench/city-1.json"


@dataclass
class View:
    name: str
    scene: Path
    shot: str
    core: bool = False  # the independent driver program can draw it

    def words(self, samples: int = 1, size: str = f"{WIDTH}x{HEIGHT}") -> list[object]:
        return [self.scene, "--shot", self.shot, "--size", size, "--samples", samples]


def from_the_air(folder: Path) -> Path:
    """Nearly every box is in view, a few pixels wide, and the fog hides none."""
    scene = json.loads(CITY.read_text())
    scene["cameras"]["main"] = {"position": [0, -150, 260], "look_at": [0, 350, 0], "fov": 60, "near": 1, "far": 5000}
    scene["sky"]["keyframes"][0]["fog"].update(start=400, end=3000)
    for material in scene["materials"].values():
        if "texture" in material:
            material["texture"] = str(CITY.parent / material["texture"])
    path = folder / "air.json"
    path.write_text(json.dumps(scene))
    return path


def views(folder: Path) -> list[View]:
    shipped = [
        View("avenue, storm", ROOT / "scenes/avenue.json", "storm"),
        View("highlands, dawn", ROOT / "scenes/highlands.json", "dawnsong"),
    ]
    if not CITY.exists():
        print(f"\nThe city is left out: there is no {SHARED}.")
        return shipped
    return [View("city", CITY, "shot", True), View("city, from the air", from_the_air(folder), "shot", True), *shipped]
