"""scenes/avenue.json: a shopping street that climbs to a clock tower."""
import math

import actors
import buildings
import goldens
import props
import sky
import streets
import textures
from buildings import WALLS, Design
from mesh import Mesh
from noise import Chance
from output import Json, Output
from streets import FRONTAGE, KERB_HEIGHT, height
from vectors import Vec, cos, sin

DESIGNS = [
    Design("cafe", 9, 2, "mansard", shop="#5a2c40", canopy="#3f8f5f", balconies=True, sign=True),
    Design("bakery", 7, 2, "gable", shop="#7a3a2c", canopy="#e0a030", shutters="#3f6f8f"),
    Design("hotel", 11, 3, "mansard", shop="#2a3454", balconies=True, sign=True),
    Design("merchant", 7.5, 2, "steps", shop="#333338", canopy="#2f7f6f"),
    Design("terrace", 8, 2, "pitched", shutters="#4f7a58"),
    Design("offices", 11, 3, "flat", shop="#484c54", office=True),
    Design("grocer", 8.5, 1, "pitched", shop="#3c6a3c", canopy="#3868a8", shutters="#a04838", sign=True),
    Design("narrow", 6.5, 3, "gable"),
    Design("bistro", 9, 2, "mansard", shop="#28584c", canopy="#c8402f", balconies=True, sign=True, corner=True),
    Design("bookshop", 8.5, 2, "mansard", shop="#34486c", canopy="#e0a030", shutters="#4f7a78", sign=True, corner=True),
]
COLORS = {
    "red": "#d0402f",
    "yellow": "#f2bc38",
    "teal": "#38a0a0",
    "blue": "#3c68b8",
    "cream": "#ece4d0",
    "plum": "#8a4878",
    "rust": "#7a5040",
}
NEON = {"pink": "#ff5c9c", "cyan": "#50e4ff", "amber": "#ffa030"}

# "goldenhour state" gives the time of each strike.
# The third strike is straight up the street. A pulse peaks 0.05 s after it begins, and a strobe in half that time.
STRIKE_SECONDS = 43.7026

WET = ["shelter", "reflections", "run_off", "sway"]

# An object's keys are left out where they have these values.
DEFAULTS = (("heading", 0), ("pitch", 0), ("opacity", 1))

# These shots show what the world model can change in the picture.
WORLD_SHOTS: dict[str, Json] = {
    **{kind: {"time": "15:00", "weather": kind} for kind in ("drizzle", "downpour", "hail", "sand")},
    **{
        f"{color}-fog": {"time": "20:30", "code": code}
        for code, color in enumerate(("red", "blue", "white", "green", "black", "second-black"), 1)
    },
    "strobe": {"time": "23:00", "weather": "storm", "lightning": "strobe", "seconds": STRIKE_SECONDS + 0.025},
    "front-half-in": {"minutes": 602.5, "climate": "coast", "seed": 11},
    "before-skip": {"minutes": 1090, "climate": "autumn", "seed": 6},
    "skip-into-rain": {"minutes": 1090, "skip": 3, "climate": "autumn", "seed": 6},
    "night-floor": {"ticks": 4400, "option": "night_floor"},
}
SHOTS: list[Json] = [
    *({"name": name, "time": name} for name in ("darktide", "dawnsong", "midsong", "gloaming")),
    {"name": "storm", "time": "21:15", "weather": "storm", "camera": "kerb", "effects": [*WET, "clouds"]},
    {"name": "lightning", "time": "23:00", "weather": "storm", "seconds": STRIKE_SECONDS + 0.05},
    {"name": "pulse", "time": "23:00", "weather": "storm", "seconds": STRIKE_SECONDS + 0.05, "lightning": "pulse"},
    {"name": "rain", "time": "16:00", "weather": "rain", "effects": WET},
    {"name": "fog", "time": "21:40", "weather": "fog"},
    {"name": "snow", "time": "20:40", "weather": "snow", "effects": ["shelter", "deep_snow"]},
    {"name": "side-street", "time": "21:30", "camera": "side street"},
    {"name": "crossing", "time": "21:00", "camera": "crossing"},
    *({"name": name} | shot for name, shot in WORLD_SHOTS.items()),
]


def _materials(out: Output) -> Json:
    plaster = out.texture("town/plaster", 128, 128, textures.plaster)
    brick = out.texture("town/brick", 256, 256, textures.brick)
    tiles = out.texture("town/tiles", 128, 128, textures.tiles)
    return {
        "paint": {},
        "cloth": {"double_sided": True, "finish": "soft"},
        "asphalt": {"color": "#6c6c74", "texture": out.texture("town/asphalt", 256, 256, textures.asphalt)},
        "shadow": {"color": "#05060c", "unlit": True, "blend": "alpha", "opacity": 0.7},
        "home glass": {"color": "#4a6480", "glass": "home"},
        "shop glass": {"color": "#4c6470", "glass": "shop"},
        "dark glass": {"color": "#28343f", "glass": "dark"},
        "lantern": {"color": "#e8e4d8", "glow": "#ffd79a", "glow_energy": 2.2},
        "dial": {"color": "#f4ecd8", "glow": "#ffe2a8", "glow_energy": 1.1},
        "sign": {"color": "#f0d898", "glow": "#ffd890", "glow_energy": 0.8},
        "brick": {"color": "#c07a60", "texture": brick},
        "sandstone": {"color": "#f0d8b0", "texture": brick},
        "slate": {"color": "#6c7890", "texture": tiles},
        "clay": {"color": "#c86c4c", "texture": tiles},
        **{name: {"color": color, "texture": plaster} for name, color in WALLS.items()},
        **{name: {"color": color} for name, color in COLORS.items()},
        **{f"{name} car": {"color": color, "gloss": 0.25} for name, color in COLORS.items()},
        **{f"{name} neon": {"color": color, "glow": color, "glow_energy": 2} for name, color in NEON.items()},
    }


class Town:
    def __init__(self, out: Output) -> None:
        self.out, self.chance = out, Chance(12)
        self.objects: list[Json] = []
        self.lights: list[Json] = []
        self.files: dict[str, str] = {}
        self.counts: dict[str, int] = {}

    def model(self, name: str, mesh: Mesh) -> None:
        self.files[name] = self.out.mesh(f"town/{name}", mesh)

    def take_objects(self) -> list[Json]:
        """The objects that have been placed since the last call."""
        taken, self.objects = self.objects, []
        return taken

    def place(
        self, model: str, x: float, y: float, heading: float = 0, lift: float = KERB_HEIGHT, **more: object
    ) -> None:
        self.counts[model] = self.counts.get(model, 0) + 1
        keys = {"position": [x, y, height(y) + lift], "heading": heading, **more}
        self.objects.append(
            {"name": f"{model}-{self.counts[model]}", "mesh": self.files[model]}
            | {key: value for key, value in keys.items() if (key, value) not in DEFAULTS}
        )

    def on_slope(self, model: str, x: float, y: float, heading: float, lift: float, **more: object) -> None:
        rise = (height(y + 1.3) - height(y - 1.3)) / 2.6
        self.place(model, x, y, heading, lift, pitch=round(math.degrees(math.atan(rise * cos(heading))), 2), **more)

    def shadow(self, x: float, y: float, heading: float, size: Vec, lift: float, opacity: float = 1) -> None:
        self.on_slope("shadow", x, y, heading, lift + 0.04, scale=[*size, 1], opacity=opacity)

    def building(self, design: Design, x: float, y: float, heading: float, wall: str) -> None:
        swaps = {
            "wall": wall,
            "roof": "slate" if design.roof == "mansard" or wall in ("brick", "terracotta", "rose") else "clay",
        }
        if design.roof == "flat":
            del swaps["roof"]
        if design.sign:
            neon = list(NEON)[len(self.lights) % len(NEON)]
            swaps["neon"] = f"{neon} neon"
            along, out = 0.32 - design.width / 2 + 0.5, 1.5
            at = (
                x + along * cos(heading) - out * sin(heading),
                y - along * sin(heading) - out * cos(heading),
                height(y) + 6,
            )
            self.lights.append(
                {"position": at, "color": NEON[neon], "energy": 1.2, "range": 7, "falloff": 1, "night_only": True}
            )
        self.place(design.name, x, y, heading, KERB_HEIGHT + 0.1, materials=swaps)

    def row(self, start: Vec, step: Vec, heading: float, designs: str, first_wall: int) -> None:
        """Lines up the designs whose digits are given, wall to wall."""
        walls, along = [*WALLS, "brick"], 0.0
        for i, design in enumerate(DESIGNS[int(digit)] for digit in designs):
            middle = along + design.width / 2
            self.building(
                design,
                start[0] + step[0] * middle,
                start[1] + step[1] * middle,
                heading,
                walls[(first_wall + 3 * i) % len(walls)],
            )
            along += design.width + 0.04

    def lamp(self, x: float, y: float, heading: float) -> None:
        self.place("lamp", x, y, heading, lamp={"head": props.LAMP_HEAD})

    def vehicle(self, model: str, color: str, x: float, y: float, heading: float, **vehicle: object) -> None:
        kind = {"scooter": "two_wheeler", "bicycle": "bicycle", "trailer": "trailer"}.get(model, "car")
        lift = KERB_HEIGHT if model == "bicycle" else 0
        role: Json = {"kind": kind}
        self.on_slope(model, x, y, heading, lift, materials={"body": f"{color} car"}, vehicle=role | vehicle)
        self.shadow(x, y, heading, {"car": (1.3, 2.7), "trailer": (1.1, 1.5)}.get(kind, (0.35, 1)), lift)

    def person(self, x: float, y: float, heading: float, lift: float = KERB_HEIGHT) -> None:
        coat = list(COLORS)[sum(n for model, n in self.counts.items() if model.startswith("person")) % 6]
        self.place(f"person-{self.chance.pick('abc')}", x, y, heading, lift, materials={"body": coat}, actor=True)
        self.shadow(x, y, 0, (0.42, 0.42), lift, 0.7)

    def tree(self, x: float, y: float) -> None:
        self.place(
            f"tree-{self.chance.pick('ab')}",
            x,
            y,
            round(self.chance.between(0, 360)),
            scale=round(self.chance.between(0.9, 1.1), 2),
            sway=0.8,
        )
        self.shadow(x, y, 0, (1.2, 1.5), KERB_HEIGHT, 0.4)


def _add_models(town: Town) -> None:
    for seed, design in enumerate(DESIGNS):
        town.model(design.name, buildings.house(design, seed))
    for name, mesh in {
        "ground": streets.ground(),
        "tower": buildings.clock_tower(),
        "lamp": props.street_lamp(),
        "bench": props.bench(),
        "pillar-box": props.pillar_box(),
        "festoon": props.string_of_lights(FRONTAGE),
        "shadow": props.contact_shadow(),
        "tree-a": props.tree(1, "#2f6238", "#9cc454"),
        "tree-b": props.tree(2, "#3a6a34", "#c4cc58"),
        "saloon": actors.car(2.15, -1.4, 0.95, 1.45),
        "hatchback": actors.car(1.85, -1.66, 0.8, 1.5),
        "van": actors.car(2.3, -2.1, 1.45, 1.9, cargo=True),
        "scooter": actors.scooter(),
        "bicycle": actors.bicycle(),
        "trailer": actors.trailer(),
        "person-a": actors.person(0.25, 1),
        "person-b": actors.person(0.18, 4),
        "person-c": actors.person(0.03, 8),
    }.items():
        town.model(name, mesh)


def _add_buildings(town: Town) -> None:
    south, north = streets.SIDE_FRONTS
    town.row((-FRONTAGE, north), (0, 1), -90, "8132647130", 0)
    town.row((FRONTAGE, north), (0, 1), 90, "9620514734", 1)
    town.row((-FRONTAGE, south), (0, -1), -90, "6147", 2)
    town.row((FRONTAGE, south), (0, -1), 90, "1345", 4)
    inner = FRONTAGE + buildings.DEPTH + 0.04
    town.row((-inner, north), (-1, 0), 0, "4176430", 5)
    town.row((-inner, south), (-1, 0), 180, "3474617", 3)
    town.row((inner, north), (1, 0), 0, "7447474", 2)
    town.row((inner, south), (1, 0), 180, "4744774", 7)
    town.row((-streets.SIDE_END, 1), (0, 1), -90, "724", 1)
    town.row((streets.SIDE_END, 1), (0, 1), 90, "474", 6)
    town.row((-34, 126), (1, 0), 0, "47237427", 4)
    for side in (-1, 1):
        town.row((side * 33, 38), (side, 0), 0, "474174", 2 + side)
        town.row((side * 24, 58), (side, 0), 0, "7437474", 5 + side)
    town.place("tower", 0, 117, materials={"wall": "sandstone"})


def _add_furniture(town: Town) -> None:
    for i, y in enumerate((20.6, 24, 36, 48, 60, 72, 84, 96, 107)):
        side = 1 if i % 2 else -1
        town.lamp(6.9 * side, y, -90 * side)
        if i:
            town.tree(-7.4 * side, y + 3)
    town.lamp(6.9, 7, -90)
    town.lamp(-6.9, 0, 90)
    for i, x in enumerate((-17, -28, -39, -50, -61)):
        y, heading = (10.6, 0) if i % 2 else (19.4, 180)
        if i == 1:
            town.place("lamp", x, y, -38, 0.3, roll=90, loose=True, lamp={"head": props.LAMP_HEAD})
        else:
            town.lamp(x, y, heading)
    for x, y in ((-24, 37), (-28, 43), (-24, 50), (-36, 53), (-47, 52), (24, 38), (27, 46), (37, 53), (49, 53)):
        town.place("tree-a", x, y, 40 * x, -0.3, scale=1.7)
    for y in (33, 55, 77):
        town.place("festoon", 0, y, lift=7.6)
    town.place("pillar-box", 10.6, 19.7)
    town.place("bench", -9.2, 32, 90)
    town.place("bench", -14, 21.8, 180)


def _add_traffic(town: Town) -> None:
    town.vehicle("hatchback", "red", 2.6, 17, 0, player=True)
    town.vehicle("saloon", "teal", -7.4, 13.2, 90)
    town.vehicle("saloon", "yellow", -2.3, 30, 180)
    town.vehicle("van", "cream", -2.1, 58, 180)
    town.vehicle("saloon", "cream", 2.1, 44, 0)
    town.vehicle("hatchback", "blue", 2.1, 74, 0)
    town.vehicle("hatchback", "plum", -2.1, 88, 180)
    town.vehicle("scooter", "yellow", -36, 13.4, 90)
    parked = [
        ("saloon", "blue", -5.2, -7, 180),
        ("hatchback", "teal", -5.2, 39, 180),
        ("saloon", "blue", 5.2, 32, 0),
        ("van", "red", 5.2, 53, 0),
        ("saloon", "plum", -5.2, 67, 180),
        ("hatchback", "yellow", 5.2, 82, 0),
        ("van", "teal", -47, 17.6, -90),
        ("saloon", "cream", 30, 17.6, -90),
    ]
    for model, color, x, y, heading in parked:
        town.vehicle(model, color, x, y, heading, state="parked")
    town.vehicle("saloon", "rust", 44, 12.6, 100, state="wreck")
    town.vehicle("trailer", "blue", 34.4, 17.6, -90)
    town.vehicle("bicycle", "red", 8.9, 5, 4)
    for x, y, heading in (
        (-9.4, 20, 70),
        (-8.5, 20.4, -110),
        (8.2, 21, -90),
        (7.8, 25.5, 180),
        (-8.3, 25, 0),
        (-8.8, 35, 180),
        (8.6, 42, 0),
        (-8.2, 51, 180),
        (8.3, 64, 180),
        (-20, 20.6, -90),
        (-25, 9.2, -60),
        (-41, 20.9, 140),
        (26, 20.6, -90),
    ):
        town.person(x, y, heading)
    town.person(-4.9, 21.2, -90, lift=0)


def write(out: Output) -> None:
    town = Town(out)
    _add_models(town)
    parts = [
        out.scene("art/town/sky", {"sky": sky.town_sky(), "materials": sky.materials()}),
        out.scene("art/town/materials", {"materials": _materials(out)}),
    ]
    _add_buildings(town)
    parts.append(out.scene("art/town/buildings", {"lights": town.lights, "objects": town.take_objects()}))
    _add_furniture(town)
    parts.append(out.scene("art/town/furniture", {"objects": town.take_objects()}))
    _add_traffic(town)
    parts.append(out.scene("art/town/traffic", {"objects": town.take_objects()}))
    town.place("ground", 0, 0, lift=0)
    out.scene(
        "avenue",
        {
            "include": parts,
            "size": [1280, 720],
            "samples": 4,
            "rig": sky.shadows(240),
            # Down the street, so that the houses shelter little of it.
            "weathers": {"storm": {"wind": [2.2, -2.5, 0]}},
            "color_space": "linear",
            "tone_map": {"curve": "reinhard", "white": 1.8, "exposure": 1.3},
            "cameras": {
                "street": {"position": [-1.6, 1, 3.1], "look_at": [0.2, 28, 6.3], "fov": 52, "near": 0.5, "far": 1000},
                "side street": {
                    "position": [-10.5, 14.5, 3.6],
                    "look_at": [-32, 14.6, 3],
                    "fov": 52,
                    "near": 0.5,
                    "far": 1000,
                },
                "kerb": {"position": [-1.2, 1.5, 2.1], "look_at": [0.2, 28, 4.5], "fov": 55, "near": 0.5, "far": 1000},
                "crossing": {"position": [0, -14, 50], "look_at": [-2, 24, 0], "fov": 52, "near": 1, "far": 1000},
            },
            "shots": goldens.sized("avenue", SHOTS),
            "objects": town.take_objects(),
        },
    )
