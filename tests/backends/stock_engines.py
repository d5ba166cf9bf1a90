#!/usr/bin/env python3
"""Scores the profiles "three-standard" and "babylon" on stock engines.

An engine is given an export with a mistake in it, and its picture is judged against the right export.
"""
import argparse
import copy
import json
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1] / "system"))

import showroom
from common import PROGRAM, ROOT
from showroom import Json

PROFILES = {"three": "three-standard", "babylon": "babylon"}
DRIVERS = ("llvmpipe", "swiftshader")

# A fault must be caught if it moves some 8x8 block's mean by this many levels.
LINE = 6


def places(value: Any, path: list[str]) -> Iterator[tuple[Any, Any]]:
    """Each holder and key at a path, in which * is every element of a list."""
    step, *rest = path
    keys: Iterable[Any] = range(len(value)) if step == "*" else [int(step) if step.isdigit() else step]
    for key in keys:
        if key in (range(len(value)) if isinstance(value, list) else value):
            yield from places(value[key], rest) if rest else [(value, key)]


def times(factor: float) -> Callable[[Any], Any]:
    return lambda old: [factor * x for x in old] if isinstance(old, list) else factor * old


def plus(*amounts: float) -> Callable[[Any], Any]:
    return lambda old: [a + b for a, b in zip(old, amounts)] if isinstance(old, list) else old + amounts[0]


def lost(_: Any) -> None:
    return None


PBR = "gltf.materials.*.pbrMetallicRoughness"

# By name: the kind of cause, the place in the export, and what becomes of the value there.
FAULTS: dict[str, tuple[str, str, Callable[[Any], Any]]] = {
    "exposure-high": ("gamma", "frame.tone_map.exposure", times(1.12)),
    "curve-lost": ("gamma", "frame.tone_map.curve", lost),
    "sun-dim": ("sun", "frame.lighting.sun_brightness", times(0.75)),
    "sun-moved": ("sun", "frame.lighting.sun_direction", plus(0.15, 0, -0.1)),
    "shadows-lost": ("missing", "frame.lighting.sun_shadow", lost),
    "spot-shadow-lost": ("missing", "frame.lights.*.shadow", lost),
    "ambient-bright": ("ambient", "frame.lighting.ambient_brightness", times(2)),
    "fog-short": ("fog", "frame.lighting.fog_end", times(0.7)),
    "first-light-lost": ("light", "frame.lights.0", lost),
    "second-light-dim": ("light", "frame.lights.1.color", times(0.5)),
    "third-light-moved": ("light", "frame.lights.2.position", plus(0.3, 0, 0)),
    "lights-dim": ("light", "frame.lights.*.color", times(0.85)),
    "cone-narrow": ("light", "frame.lights.*.cos_outer", plus(0.03)),
    "environment-dim": ("environment", "frame.environment.intensity", times(0.85)),
    "environment-turned": ("environment", "frame.environment.heading", plus(10)),
    "skybox-dim": ("sky", "frame.skybox.intensity", times(0.85)),
    "skybox-turned": ("sky", "frame.skybox.heading", plus(3)),
    "camera-moved": ("camera", "frame.camera.position", plus(0.03, 0, 0)),
    "field-of-view-wide": ("camera", "frame.camera.fov", plus(0.5)),
    "normal-maps-lost": ("material", "gltf.materials.*.normalTexture", lost),
    "normal-map-weak": ("material", "gltf.materials.*.normalTexture.scale", times(0.6)),
    "occlusion-lost": ("material", "gltf.materials.*.occlusionTexture", lost),
    "occlusion-uv-set": ("material", "gltf.materials.*.occlusionTexture.texCoord", lost),
    "emission-dim": ("light", "gltf.materials.*.emissiveFactor", times(0.7)),
    "specular-lost": ("material", "gltf.materials.*.extensions.KHR_materials_specular", lost),
    "ior-lost": ("material", "gltf.materials.*.extensions.KHR_materials_ior", lost),
    "roughness-low": ("material", f"{PBR}.roughnessFactor", times(0.75)),
    "roughness-maps-lost": ("material", f"{PBR}.metallicRoughnessTexture", lost),
    "metal-weak": ("material", f"{PBR}.metallicFactor", times(0.8)),
    "metal-lost": ("material", f"{PBR}.metallicFactor", times(0)),
    "one-color-dark": ("unknown", "gltf.materials.3.pbrMetallicRoughness.baseColorFactor.1", times(0.8)),
    "textures-lost": ("texture", f"{PBR}.baseColorTexture", lost),
    "object-lost": ("missing", "gltf.nodes.5.mesh", lost),
    "object-moved": ("geometry", "gltf.nodes.4.translation", plus(0.04, 0, 0)),
}


def with_fault(export: Json, fault: str) -> Json:
    _, path, change = FAULTS[fault]
    changed = copy.deepcopy(export)
    for holder, key in list(places(changed, path.split("."))):
        holder[key] = change(holder[key])
        if holder[key] is None:
            del holder[key]
    return changed


def levels_apart(correct: Path, picture: Path) -> float:
    """The farthest that an 8x8 block's mean has moved, in any channel."""
    measure = [Path(PROGRAM).with_name("mutate") / "measure", correct, correct]
    done = subprocess.run(measure, input=f"{picture}\n", stdout=subprocess.PIPE, text=True, check=True)
    return float(json.loads(done.stdout)["levels_outside"])


@dataclass
class Verdict:
    shot: str
    fault: str  # empty for the correct picture
    levels: float
    result: Json

    def is_caught(self) -> bool:
        return bool(self.result["status"] == "failed")

    def is_named(self) -> bool:
        return [cause["kind"] for cause in self.result.get("causes", [])][:1] == [FAULTS[self.fault][0]]

    def __str__(self) -> str:
        causes = "; ".join(cause["detail"] for cause in self.result.get("causes", []))
        return f"{self.shot:8} {self.fault or 'correct':22} {self.levels:5.1f} {self.result['status']:7} {causes}"


def judge(export: Path, picture: Path, engine: str) -> Json:
    words = [PROGRAM, "judge", str(export), str(picture), "--profile", PROFILES[engine], "--json"]
    done = subprocess.run(words, stdout=subprocess.PIPE, check=False)
    result: Json = json.loads(done.stdout)
    return result


def try_engine(
    folder: Path, engine: str, driver: str, shots: dict[str, Json], faults: Iterable[str]
) -> Iterator[Verdict]:
    """Each shot has a "frame" and a "gltf", whose files are in the folder."""
    exports = {}
    for shot, export in shots.items():
        for fault in ("", *faults):
            changed = with_fault(export, fault) if fault else export
            if not fault or changed != export:
                exports[shot, fault] = showroom.write_export(folder, f"{shot}-{fault or 'correct'}", **changed)
    pictures = {key: folder / f"{engine}-{driver}" / path.with_suffix(".png").name for key, path in exports.items()}
    pairs = [path for key in exports for path in (exports[key], pictures[key])]
    subprocess.run([ROOT / "backends" / engine / "capture.js", "--driver", driver, *pairs], check=True)
    for (shot, fault), picture in pictures.items():
        levels = levels_apart(pictures[shot, ""], picture)
        yield Verdict(shot, fault, levels, judge(exports[shot, ""], picture, engine))


def showroom_shots(folder: Path) -> dict[str, Json]:
    gltf = showroom.write_showroom(folder)
    return {"day": {"frame": showroom.DAY, "gltf": gltf}, "night": {"frame": showroom.NIGHT, "gltf": gltf}}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", action="append", choices=list(PROFILES))
    parser.add_argument("--driver", action="append", choices=DRIVERS)
    parser.add_argument("--fault", action="append", choices=list(FAULTS))
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "build/stock-engines")
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    shots, status = showroom_shots(options.output), 0
    for engine in options.engine or PROFILES:
        for driver in options.driver or DRIVERS:
            verdicts = list(try_engine(options.output, engine, driver, shots, options.fault or FAULTS))
            alarms = sum(verdict.result["status"] != "passed" for verdict in verdicts if not verdict.fault)
            over = [verdict for verdict in verdicts if verdict.levels >= LINE]
            caught = [verdict for verdict in over if verdict.is_caught()]
            print(*verdicts, sep="\n")
            print(f"{engine} on {driver}: {alarms} false alarms; {len(caught)} of {len(over)} faults caught, ", end="")
            print(f"{sum(verdict.is_named() for verdict in caught)} with the right kind of cause\n", flush=True)
            status |= alarms > 0 or len(caught) < 0.95 * len(over)
    return status


if __name__ == "__main__":
    sys.exit(main())
