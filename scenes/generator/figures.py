"""A walker and a fox, as skinned glTF models. Each faces +Y, and its joints turn about X alone."""
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from glb import Buffer
from mesh import Mesh
from noise import Chance
from output import Json
from vectors import Vec, add, cos, rgb, scale, sin, smoothstep, sub

WALKER_STRIDE, FOX_STRIDE = 1.3, 0.66
KEYS = 24

Pose = tuple[float, dict[str, float]]  # how far the root sinks, and each joint's turn in the model's space
Clip = Callable[[float], Pose]  # of the share of its loop


@dataclass
class Figure:
    places: dict[str, Vec] = field(default_factory=dict)
    parents: dict[str, str | None] = field(default_factory=dict)
    flesh: dict[str, Mesh] = field(default_factory=dict)

    def joint(self, name: str, parent: str | None, place: Vec) -> Mesh:
        self.places[name], self.parents[name], self.flesh[name] = place, parent, Mesh()
        return self.flesh[name]

    def reach(self, leg: str, ahead: float, lift: float, sink: float, knee_side: int) -> dict[str, float]:
        """Bends a straight leg of two equal bones so that its foot is that far from where it stands, and level."""
        length = self.places[leg][2] - self.places[f"{leg} foot"][2]
        down = length - sink - lift
        swing = math.degrees(math.atan2(ahead, down))
        bend = knee_side * math.degrees(math.acos(min(1, math.hypot(ahead, down) / length)))
        return {leg: swing + bend, f"{leg} knee": swing - bend, f"{leg} foot": 0}


def _footfall(phase: float, stride: float, planted: float, lift: float) -> tuple[float, float]:
    """While it is planted, a foot goes back exactly as fast as its owner goes on."""
    phase %= 1
    if phase < planted:
        return stride * (planted / 2 - phase), 0
    swing = (phase - planted) / (1 - planted)
    return stride * planted * (smoothstep(0, 1, swing) - 0.5), lift * sin(180 * swing) ** 0.6


def _y_up(p: Vec) -> Vec:
    return (p[0], p[2], -p[1])


def _rounded(rows: Iterable[Vec]) -> list[Vec]:
    return [tuple(round(x * 4096) / 4096 for x in row) for row in rows]


def _primitive(figure: Figure, buffer: Buffer) -> Json:
    vertices = [
        (number, vertex)
        for number, mesh in enumerate(figure.flesh.values())
        for polygon in mesh.parts.get("paint", [])
        for k in range(2, len(polygon))
        for vertex in (polygon[0], polygon[k - 1], polygon[k])
    ]
    attributes = {
        "POSITION": buffer.add(_rounded(_y_up(vertex.position) for _, vertex in vertices)),
        "COLOR_0": buffer.add(_rounded(tuple(c**2.2 for c in vertex.color) for _, vertex in vertices)),
        "JOINTS_0": buffer.add([(number, 0, 0, 0) for number, _ in vertices], "B"),
        "WEIGHTS_0": buffer.add([(1.0, 0.0, 0.0, 0.0)] * len(vertices)),
    }
    return {"attributes": attributes, "material": 0}


def _animation(figure: Figure, buffer: Buffer, name: str, seconds: float, clip: Clip) -> Json:
    poses = [clip(key / KEYS) for key in range(KEYS + 1)]
    times = buffer.add(_rounded((seconds * key / KEYS,) for key in range(KEYS + 1)))

    def turn(joint: str | None, turns: dict[str, float]) -> float:
        return 0 if joint is None else turns[joint] if joint in turns else turn(figure.parents[joint], turns)

    root = next(iter(figure.places.values()))
    tracks = [(0, "translation", [_y_up(sub(root, (0, 0, sink))) for sink, _ in poses])]
    for number, (joint, parent) in enumerate(figure.parents.items()):
        halves = [(turn(joint, turns) - turn(parent, turns)) / 2 for _, turns in poses]
        if any(halves):
            tracks.append((number, "rotation", [(sin(half), 0, 0, cos(half)) for half in halves]))
    return {
        "name": name,
        "samplers": [{"input": times, "output": buffer.add(_rounded(values))} for _, _, values in tracks],
        "channels": [
            {"sampler": i, "target": {"node": node, "path": path}} for i, (node, path, _) in enumerate(tracks)
        ],
    }


def _glb(figure: Figure, clips: dict[str, tuple[float, Clip]]) -> bytes:
    buffer, names = Buffer(), list(figure.places)
    nodes: list[Json] = []
    for name, parent in figure.parents.items():
        offset = sub(figure.places[name], figure.places[parent] if parent else (0, 0, 0))
        children = [i for i, other in enumerate(names) if figure.parents[other] == name]
        nodes.append({"name": name, "translation": [round(x, 4) + 0.0 for x in _y_up(offset)]})
        nodes[-1] |= {"children": children} if children else {}
    unbind = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *scale(_y_up(place), -1), 1) for place in figure.places.values()]
    contents = {
        "scenes": [{"nodes": [0, len(names)]}],
        "nodes": [*nodes, {"mesh": 0, "skin": 0}],
        "skins": [{"joints": list(range(len(names))), "inverseBindMatrices": buffer.add(_rounded(unbind))}],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
        "meshes": [{"primitives": [_primitive(figure, buffer)]}],
        "animations": [_animation(figure, buffer, name, *clip) for name, clip in clips.items()],
    }
    return buffer.file(contents)


def _trunk(mesh: Mesh, rings: list[Vec], color: Vec) -> None:
    mesh.loft([[(w * cos(a), d * sin(a), z) for a in range(0, 360, 36)] for w, d, z in rings], color)


def walker() -> bytes:
    figure, chance = Figure(), Chance(3)
    coat, wool, skin = rgb("#c8402f"), rgb("#f2d070"), rgb("#f0c4a0")
    trousers, boot = rgb("#30384c"), rgb("#3a2c26")
    _trunk(figure.joint("hips", None, (0, 0, 0.95)), [(0.27, 0.22, 0.66), (0.2, 0.15, 1.08)], coat)
    chest = figure.joint("chest", "hips", (0, 0, 1.08))
    _trunk(chest, [(0.2, 0.15, 1.06), (0.24, 0.16, 1.32), (0.25, 0.14, 1.43), (0.09, 0.08, 1.5)], coat)
    _trunk(chest, [(0.1, 0.1, 1.46), (0.125, 0.125, 1.51), (0.09, 0.09, 1.56)], wool)
    chest.box((0.02, 0.14, 1.16), (0.12, 0.175, 1.5), wool)
    head = figure.joint("head", "chest", (0, 0, 1.55))
    head.blob((0, 0.01, 1.65), (0.11, 0.115, 0.13), chance, skin, skin, rough=0)
    head.lathe((0, -0.005, 1.68), [(0.125, 0), (0.128, 0.05), (0.1, 0.11), (0, 0.15)], rgb("#2f6f78"))
    head.blob((0, -0.01, 1.86), (0.04, 0.04, 0.04), chance, wool, wool, sides=5)
    for side, x in (("left", -1), ("right", 1)):
        shoulder, elbow, hand = (0.25 * x, 0, 1.4), (0.3 * x, 0, 1.13), (0.31 * x, 0, 0.88)
        figure.joint(f"{side} arm", "chest", shoulder).rod(shoulder, elbow, 0.07, scale(coat, 0.9), taper=0.9)
        figure.joint(f"{side} elbow", f"{side} arm", elbow).rod(elbow, hand, 0.063, scale(coat, 0.9), taper=0.85)
        figure.joint(f"{side} hand", f"{side} elbow", hand).blob(hand, (0.05, 0.055, 0.08), chance, wool, wool, sides=5)
        hip, knee, ankle = ((0.11 * x, 0, z) for z in (0.94, 0.51, 0.08))
        figure.joint(side, "hips", hip).rod(hip, add(knee, (0, 0, -0.03)), 0.09, trousers, sides=6, taper=0.8)
        shin = figure.joint(f"{side} knee", side, knee)
        shin.rod(knee, ankle, 0.07, trousers, sides=6, taper=0.8)
        shin.rod(add(ankle, (0, 0, 0.24)), ankle, 0.075, boot, sides=6, taper=0.85)
        sole = [(-0.08, 0), (0.19, 0), (0.18, 0.06), (0.05, 0.11), (-0.07, 0.11)]
        figure.joint(f"{side} foot", f"{side} knee", ankle).extrude(sole, 0.11 * x - 0.058, 0.11 * x + 0.058, boot)
        figure.joint(f"{side} toe", f"{side} foot", (0.11 * x, 0.09, 0.06))

    def walk(phase: float) -> Pose:
        sink, turns = 0.062 + 0.028 * cos(720 * (phase - 0.03)), {"chest": -4.0}
        for side, lag in (("left", 0), ("right", 0.5)):
            turns |= figure.reach(side, *_footfall(phase + lag, WALKER_STRIDE, 0.56, 0.24), sink, 1)
            swing = -24 * cos(360 * (phase + lag))
            turns |= {f"{side} arm": swing, f"{side} elbow": swing + 24}
        return sink, turns

    def idle(phase: float) -> Pose:
        return 0, {"chest": 1.2 * sin(360 * phase), "head": 5 * cos(360 * phase), "left elbow": 12, "right elbow": 16}

    return _glb(figure, {"idle": (4, idle), "walk": (1, walk)})


def _spindle(mesh: Mesh, rings: list[Vec], color: Vec) -> None:
    """Each ring is (y, z, radius), from back to front."""
    mesh.loft([[(0.9 * r * sin(a), y, z + r * cos(a)) for a in range(0, 360, 45)] for y, z, r in rings], color)


def fox() -> bytes:
    figure = Figure()
    fur, white, dark = rgb("#e0742c"), rgb("#f6eee0"), rgb("#3a2824")
    body: list[Vec] = [
        (-0.34, 0.45, 0.04),
        (-0.25, 0.43, 0.115),
        (-0.03, 0.43, 0.105),
        (0.18, 0.42, 0.13),
        (0.34, 0.53, 0.075),
    ]
    _spindle(figure.joint("hips", None, (0, -0.2, 0.43)), body, fur)
    _spindle(
        figure.joint("chest", "hips", (0, 0.2, 0.43)),
        [(0.16, 0.35, 0.06), (0.27, 0.41, 0.085), (0.37, 0.5, 0.05)],
        white,
    )
    head = figure.joint("head", "chest", (0, 0.33, 0.54))
    _spindle(head, [(0.28, 0.57, 0.04), (0.35, 0.57, 0.092), (0.44, 0.56, 0.06), (0.55, 0.53, 0.02)], fur)
    _spindle(head, [(0.33, 0.535, 0.075), (0.44, 0.525, 0.048), (0.54, 0.515, 0.014)], white)
    _spindle(head, [(0.545, 0.532, 0.019), (0.57, 0.532, 0.01)], dark)
    for x in (-1, 1):
        head.rod((0.045 * x, 0.34, 0.62), (0.07 * x, 0.33, 0.75), 0.042, scale(fur, 0.7), sides=3, taper=0.05)
        head.rod((0.03 * x, 0.43, 0.585), (0.056 * x, 0.435, 0.59), 0.01, dark, sides=4)
    tail = figure.joint("tail", "hips", (0, -0.32, 0.45))
    _spindle(tail, [(-0.66, 0.38, 0.068), (-0.52, 0.39, 0.078), (-0.32, 0.46, 0.03)], fur)
    _spindle(tail, [(-0.81, 0.41, 0.005), (-0.66, 0.38, 0.068)], white)
    legs = {f"{end} {x}": (end, x) for end in (-1, 1) for x in (-1, 1)}
    for leg, (end, x) in legs.items():
        top, knee, paw = ((0.06 * x, 0.21 * end, z) for z in (0.41, 0.22, 0.03))
        figure.joint(leg, "chest" if end > 0 else "hips", top).rod(top, knee, 0.052, fur, taper=0.55)
        figure.joint(f"{leg} knee", leg, knee).rod(knee, paw, 0.028, dark, taper=0.75)
        figure.joint(f"{leg} foot", f"{leg} knee", paw).box(
            add(paw, (-0.024, -0.025, -0.03)), add(paw, (0.024, 0.05, 0.01)), dark
        )

    def trot(phase: float) -> Pose:
        sink, turns = 0.04 + 0.008 * cos(720 * phase), {"tail": -8 + 5 * sin(720 * phase)}
        for leg, (end, x) in legs.items():
            turns |= figure.reach(leg, *_footfall(phase + (end == x) / 2, FOX_STRIDE, 0.42, 0.19), sink, end)
        return sink, turns

    def idle(phase: float) -> Pose:
        return 0, {"head": 10 + 5 * sin(360 * phase), "tail": 4 * cos(360 * phase)}

    return _glb(figure, {"idle": (3, idle), "walk": (0.5, trot)})
