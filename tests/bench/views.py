"""The shots that speed is measured on."""
import importlib
import json
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from measuring import ROOT, SHARED

WIDTH, HEIGHT = 1920, 1080
CITY = SHARED / "data/bench/city-1.json"
SHADOWS = {"sun_shadows": True, "geometry_casts": True, "shadow_size": 2048, "shadow_distance": 60}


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


def courtyard(folder: Path, rings: int, pbr: bool) -> Path:
    """The mutation suite's courtyard. It has five gourds, each of 4 * rings² triangles."""
    sys.path.append(str(ROOT / "backends/mutate"))
    path: Path = importlib.import_module("courtyard").write_scene(folder / f"{rings} rings", rings=rings, pbr=pbr)
    if pbr:
        path.write_text(json.dumps(json.loads(path.read_text()) | {"rig": SHADOWS}))
    return path


@cache
def views(folder: Path) -> list[View]:
    ours = [
        View("avenue, noon", ROOT / "scenes/avenue.json", "midsong"),
        View("avenue, storm", ROOT / "scenes/avenue.json", "storm"),
        View("highlands", ROOT / "scenes/highlands.json", "dawnsong"),
        View("snowy yard", ROOT / "scenes/surfaces/yard.json", "tracks"),
        View("foggy night", ROOT / "scenes/surfaces/fog.json", "night"),
        View("dense meshes", courtyard(folder, 224, pbr=False), "noon"),
        View("PBR", courtyard(folder, 48, pbr=True), "noon"),
        View("physical sky", ROOT / "scenes/sundial.json", "afternoon"),
    ]
    if not CITY.exists():
        print(f"\nThe city is left out: there is no {SHARED}.")
        return ours
    return [View("city", CITY, "shot", True), View("city, from the air", from_the_air(folder), "shot", True), *ours]
