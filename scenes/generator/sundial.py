"""scenes/sundial.json: a terrace above the highlands' loch, in PBR materials under the physical sky."""
from collections.abc import Callable

import goldens
import props
from mesh import Mesh, Vertex, rectangle
from noise import hashed
from output import Json, Output
from terrain import height
from vectors import WHITE, Vec, add, cos, cross, direction, rgb, scale, sin, unit

LATITUDE = 57
FLOOR = round(height(0, 0) + 4.5, 1)
DIAL: Vec = (4.2, 1.1, 0)

# The moon is full on this date, and rises over the loch where the sun did.
SHOTS: list[Json] = [
    {"name": "sunrise", "time": "08:05"},
    {"name": "afternoon", "time": "16:30"},
    {"name": "alpenglow", "time": "19:15"},
    {"name": "moonrise", "time": "20:50"},
    {"name": "shower", "time": "17:45", "weather": "rain:0.12"},
]


def _smooth(mesh: Mesh, material: str, rows: int, columns: int, at: Callable[[float, float], tuple[Vec, Vec]]) -> None:
    """`at` gives a position and a normal for two shares, which run counter-clockwise as seen from outside."""
    for row in range(rows):
        for column in range(columns):
            steps = ((0, 0), (1, 0), (1, 1), (0, 1))
            points = [at((column + across) / columns, (row + up) / rows) for across, up in steps]
            mesh.add(material, [Vertex(position, WHITE, normal=normal) for position, normal in points])


def _ball(mesh: Mesh, centre: Vec, radius: float, material: str) -> None:
    def at(around: float, up: float) -> tuple[Vec, Vec]:
        normal = direction(-360 * around, 176 * up - 88)
        return add(centre, scale(normal, radius)), normal

    _smooth(mesh, material, 14, 28, at)
    mesh.add(material, [Vertex(at(i / 28, 1)[0], WHITE, normal=(0, 0, 1)) for i in range(28)])


def _ring(mesh: Mesh, centre: Vec, axis: Vec, radius: float, width: float, material: str) -> None:
    """A band with an oval section."""
    first = unit(cross(axis, (0.3, 0.5, 0.1)))
    second = cross(axis, first)

    def at(around: float, section: float) -> tuple[Vec, Vec]:
        out = add(scale(first, cos(360 * around)), scale(second, sin(360 * around)))
        x, y = cos(360 * section), sin(360 * section)
        position = add(centre, add(scale(out, radius + 0.016 * x), scale(axis, width * y)))
        return position, unit(add(scale(out, x * width), scale(axis, 0.016 * y)))

    _smooth(mesh, material, 8, 48, at)


def _dial() -> Mesh:
    """An armillary sphere, whose rod points at the pole."""
    mesh, centre, pole = Mesh(), (0, 0, 1.86), direction(0, LATITUDE)
    profile = [(0.6, 0), (0.6, 0.12), (0.42, 0.16), (0.24, 0.3), (0.29, 0.52), (0.16, 0.9), (0.32, 1), (0.32, 1.08)]
    mesh.lathe((0, 0, 0), profile, WHITE, "marble", sides=16)
    _ring(mesh, centre, (1, 0, 0), 0.77, 0.035, "bronze")
    _ring(mesh, centre, (0, 0, 1), 0.8, 0.03, "bronze")
    _ring(mesh, centre, pole, 0.72, 0.075, "gold")
    _ring(mesh, centre, cross(pole, (1, 0, 0)), 0.69, 0.025, "gold")
    for side in (-1, 1):
        _ring(mesh, add(centre, scale(pole, 0.42 * side)), pole, 0.55, 0.02, "gold")
    _ball(mesh, centre, 0.16, "gold")
    mesh.rod(add(centre, scale(pole, -0.95)), add(centre, pole), 0.014, WHITE, "iron")
    mesh.rod(add(centre, pole), add(centre, scale(pole, 1.2)), 0.05, WHITE, "iron", taper=0)
    return mesh


def _terrace() -> Mesh:
    mesh = Mesh()
    mesh.box((-6, -10, -12), (8.3, 7, -0.01), rgb("#58544e"))
    for x in range(-6, 8):
        for y in range(-10, 7):
            tone = scale(rgb("#c8bca8") if (x + y) % 2 else rgb("#7c7874"), 0.92 + 0.08 * hashed(x, y))
            mesh.face(rectangle(x + 0.01, y + 0.01, x + 0.99, y + 0.99, 0), tone, "paving")
    baluster = [(0.07, 0.08), (0.04, 0.14), (0.085, 0.28), (0.035, 0.54), (0.06, 0.62)]
    for i in range(52):
        mesh.lathe((8.05, i / 3 - 10, 0), baluster, WHITE, "marble")
    for low, high in ((0, 0.08), (0.62, 0.72)):
        mesh.box((7.92, -10, low), (8.18, 7, high), WHITE, "marble")
    for north, material in ((-8.33, "glaze"), (-3.67, "steel"), (4, "glaze")):
        mesh.box((7.83, north - 0.22, 0), (8.27, north + 0.22, 0.86), WHITE, "marble")
        _ball(mesh, (8.05, north, 1.12), 0.27, material)
    return mesh


def _lamp() -> Mesh:
    mesh = Mesh()
    mesh.lathe((0, 0, 0), [(0.14, 0), (0.11, 0.3), (0.04, 0.45), (0.03, 2.05)], WHITE, "iron")
    props.lantern(mesh, (0, 0, 2.25))
    return mesh


def write(out: Output) -> None:
    def placed(name: str, mesh: Mesh, at: Vec = (0, 0, 0), **more: object) -> Json:
        return {"name": name, "mesh": out.mesh(f"sundial/{name}", mesh), "position": add(at, (0, 0, FLOOR)), **more}

    out.scene(
        "sundial",
        {
            "include": [
                "builtin:earth.json",
                *(f"art/highlands/{part}.json" for part in ("buildings", "stones", "forest")),
            ],
            "size": [1280, 720],
            "samples": 4,
            "shading": "pbr",
            "sky": {"atmosphere": {"distance_scale": 3}, "cloud_cover": 0.32},
            "world": {"seed": 1, "date": "2024-09-17T12:00+01:00", "place": f"{LATITUDE},-5"},
            "rig": {"shadow_size": 2048, "shadow_distance": 60},
            "cameras": {
                "terrace": {
                    "position": [-1.3, 0.3, FLOOR + 1.75],
                    "look_at": [20, -3, FLOOR + 3],
                    "fov": 46,
                    "near": 0.5,
                    "far": 8000,
                }
            },
            "shots": goldens.sized("sundial", SHOTS),
            "weathers": {"clear": {"clearing": 1}}
            | {kind: {"fog_end": end} for kind, end in (("overcast", 9000), ("rain", 4600), ("storm", 4200))},
            "materials": {
                "paint": {},
                "marble": {"color": "#e4dccc", "roughness": 0.45},
                "paving": {"roughness": 0.35},
                "gold": {"color": "#ffd488", "metallic": 1, "roughness": 0.28},
                "bronze": {"color": "#c88c60", "metallic": 1, "roughness": 0.38},
                "steel": {"color": "#e8eaec", "metallic": 1, "roughness": 0.08},
                "iron": {"color": "#484848", "metallic": 1, "roughness": 0.5},
                "glaze": {"color": "#1c4c98", "roughness": 0.1},
                "water": {"color": "#142c40", "roughness": 0.2, "finish": "water"},
                "home glass": {"color": "#38485c", "glass": "home"},
                "shop glass": {"color": "#38485c", "glass": "shop"},
                "lantern": {"color": "#e8e4d8", "glow": "#ffd79a"},
            },
            "objects": [
                {"name": "ground", "mesh": "art/highlands/ground.glb"},
                {"name": "loch", "mesh": "art/highlands/water.glb"},
                placed("terrace", _terrace()),
                placed("dial", _dial(), DIAL),
                placed("lamp", _lamp(), (6.6, -5.2, 0), lamp={"head": [0, 0, 2.25], "color": "#ffb070"}),
            ],
            "lights": [
                {"position": [6.3, -5, FLOOR + 2.25], "color": "#ffb070", "energy": 1.2, "range": 9, "night_only": True}
            ],
        },
    )
