"""scenes/surfaces/: five small places where the weather leaves its marks."""
from collections.abc import Callable

import country
import figures
import props
from mesh import Mesh, rectangle
from noise import Chance, fractal, noise
from output import Json, Output
from vectors import WHITE, Vec, add, mix, rgb, scale, smoothstep, turned

WALKER: Json = {"idle": "idle", "walk": {"animation": "walk", "stride": figures.WALKER_STRIDE}}
FOX: Json = {"idle": "idle", "walk": {"animation": "walk", "stride": figures.FOX_STRIDE}}
SHADOWS = {"sun_shadows": True, "geometry_casts": True, "shells_cast": True, "shadow_distance": 110}
BRIGHT = {"curve": "reinhard", "white": 1.9, "exposure": 1.55}
WET = ["shelter", "reflections", "run_off", "clouds", "sway"]
SNOWY = ["shelter", "deep_snow", "clouds", "sway"]


class Place:
    def __init__(self, height: Callable[[float, float], float] = lambda x, y: 0) -> None:
        self.height = height
        self.objects: list[Json] = []
        self.lights: list[Json] = []

    def put(self, model: str, x: float, y: float, heading: float = 0, **more: object) -> None:
        """The model is named by its path under scenes/art."""
        mesh = f"../art/{model}" + ("" if "." in model else ".obj")
        self.objects.append({"mesh": mesh, "position": [x, y, self.height(x, y)], "heading": heading, **more})

    def ground(self, model: str) -> None:
        self.objects.append({"name": "ground", "mesh": f"../art/{model}.obj"})

    def light(self, at: Vec, energy: float, reach: float, color: str = "#ffc078") -> None:
        self.lights.append({"position": at, "color": color, "energy": energy, "range": reach, "falloff": 1})

    def cottage(self, x: float, y: float, heading: float, glow: float) -> None:
        self.put("country/cottage", x, y, heading, name="cottage", materials={"wall": "ivory", "roof": "slate"})
        self.light(add((x, y, self.height(x, y)), turned(add(country.PORCH_LAMP, (0, -0.5, 0)), heading)), glow, 8)

    def wood(self, seed: int, count: int, area: Vec, models: tuple[str, ...], size: float = 1) -> None:
        """The area is (west, south, east, north)."""
        chance = Chance(seed)
        for _ in range(count):
            x, y = round(chance.between(area[0], area[2]), 1), round(chance.between(area[1], area[3]), 1)
            tall = round(size * chance.between(0.75, 1.25), 2)
            self.put(chance.pick(models), x, y, round(chance.between(0, 360)), scale=tall, sway=0.4)

    def route(self, start: float, pace: float, bends: list[Vec], lift: float = 0) -> list[Json]:
        """A path at an even pace, along a curve that the bends pull on."""
        for _ in range(2):
            bends = [bends[0], *(mix(a, b, t) for a, b in zip(bends, bends[1:]) for t in (0.25, 0.75)), bends[-1]]
        keys: list[Json] = []
        for last, (x, y) in zip([bends[0], *bends], bends):
            start += ((x - last[0]) ** 2 + (y - last[1]) ** 2) ** 0.5 / pace
            keys.append(
                {"at": round(start, 2), "position": [round(x, 2), round(y, 2), round(self.height(x, y) + lift, 3)]}
            )
        return keys

    def write(self, out: Output, name: str, scene: Json) -> None:
        lights = {"lights": self.lights} if self.lights else {}
        out.scene(
            f"surfaces/{name}",
            {"format": 1, "include": "../art/country/common.json", **scene, **lights, "objects": self.objects},
        )


PINES, LEAFY = ("highlands/pine-1", "highlands/pine-2"), ("town/tree-a", "town/tree-b")
BARE = ("country/bare-tree-a", "country/bare-tree-b")


def _camera(position: Vec, look_at: Vec, fov: float = 48) -> Json:
    return {"position": position, "look_at": look_at, "fov": fov, "near": 0.3, "far": 1500}


def _write_common(out: Output) -> None:
    def tinted(color: str, texture: str, **more: object) -> Json:
        return {"color": color, "texture": f"../{texture}.png", **more}

    out.texture("country/boards", 128, 128, country.boards)
    out.texture("country/flagstones", 384, 384, country.flagstones)
    walls = {"ochre": "#eab868", "rose": "#e69a88", "sage": "#a4c0a0", "ivory": "#f0e0c4", "sky blue": "#94b8d0"}
    materials = {
        "paint": {},
        "cloth": {"double_sided": True, "finish": "soft"},
        "earth": tinted("#ffffff", "town/asphalt", finish="loose"),
        "asphalt": tinted("#6c6c74", "town/asphalt"),
        "flagstones": tinted("#c4bab0", "country/flagstones"),
        "boards": tinted("#b8483a", "country/boards"),
        "brick": tinted("#c07a60", "town/brick"),
        "slate": tinted("#74809a", "town/tiles"),
        "clay": tinted("#c86c4c", "town/tiles"),
        "grass": {"color": "#7fa04a", "finish": "soft"},
        "straw": {"color": "#d8b070", "finish": "none"},
        "home glass": {"color": "#4a6480", "glass": "home"},
        "shop glass": {"color": "#4c6470", "glass": "shop"},
        "dark glass": {"color": "#28343f", "glass": "dark"},
        "lit glass": {"color": "#000000", "emission": "#ffc070", "finish": "glass"},
        "lantern": {"color": "#e8e4d8", "glow": "#ffd79a", "glow_energy": 2.6},
        "sign": {"color": "#f0d898", "glow": "#ffd890", "glow_energy": 0.8},
        "neon": {"color": "#ff5c9c", "glow": "#ff5c9c", "glow_energy": 2},
        **{name: tinted(color, "town/plaster") for name, color in walls.items()},
    }
    out.scene(
        "art/country/common",
        {
            "format": 1,
            "include": "../sky/sky.json",
            "size": [960, 540],
            "samples": 4,
            "rig": SHADOWS,
            "materials": materials,
        },
    )
    for name, mesh in {
        "cottage": country.cottage(),
        "barn": country.barn(),
        "crate": country.crate(),
        "barrel": country.barrel(),
        "fence": country.fence(14),
        "wall": country.stone_wall(9, 1),
        "bare-tree-a": country.bare_tree(2),
        "bare-tree-b": country.bare_tree(5),
        "tuft": country.tuft(1),
        "canopy": country.canopy(4.2, 3.4, rgb("#c8402f")),
        "parasol": country.parasol(rgb("#2f7f6f")),
        "table": country.table(),
    }.items():
        out.mesh(f"country/{name}", mesh)
    out.binary("art/country/walker.glb", figures.walker())
    out.binary("art/country/fox.glb", figures.fox())


def _write_awning(out: Output) -> None:
    square = Mesh()
    square.face(rectangle(-150, -150, 150, 150, 0), WHITE, "flagstones")
    square.map_texture("flagstones", 3.2)
    out.mesh("country/square", square)
    place = Place()
    place.ground("country/square")
    row = [
        ("narrow", -9.1, "rose"),
        ("hotel", -0.3, "ochre"),
        ("bakery", 8.45, "sage"),
        ("cafe", 16.5, "rose"),
        ("grocer", 25.3, "sky blue"),
    ]
    for model, x, wall in row:
        place.put(f"town/{model}", x, 8, materials={"wall": wall, "roof": "slate"})
    for model, y, wall in (("bookshop", 1.5, "ivory"), ("merchant", -6.6, "ochre"), ("bistro", -15, "sage")):
        place.put(f"town/{model}", 31, y, 90, materials={"wall": wall, "roof": "clay"})
    place.put("country/canopy", -0.3, 7.9, name="awning")
    for x, y in ((-2.9, 6.3), (-0.2, 6.1), (2.5, 6.4), (4.2, 0.6)):
        place.put("country/table", x, y, 20 * x)
    place.put("country/parasol", 4.2, 0.6, name="parasol")
    place.put("country/walker.glb", 1.3, 5.4, 205, name="guest", gaits=WALKER)
    place.put("town/bicycle", 5.6, 7.4, 86, material={"color": "#38a0a0"})
    for x, y in ((9.5, 3), (21, 2), (16, -8)):
        place.put("town/lamp", x, y, 200, lamp={"head": props.LAMP_HEAD})
    place.put("town/tree-b", 14.5, 1.5, sway=0.6)
    place.put("town/tree-a", 24, -5, sway=0.6)
    for x in (-2.3, 1.7):
        place.light((x, 5.6, 2.2), 1.1, 7)
    place.write(
        out,
        "awning",
        {
            "weathers": {"rain": {"rain": 0.9, "wind": [-3.4, 3, 0]}},
            "surfaces": {"effects": WET, "history": "rain"},
            "cameras": {"square": _camera((-7.2, -3.4, 2.1), (3, 4.6, 1.75))},
            "shots": [
                {"name": "dusk", "time": "20:35", "seconds": 60},
                {"name": "afternoon", "time": "16:30", "seconds": 22},
            ],
        },
    )


def _rise(x: float, y: float, start: float) -> float:
    """Level in the middle, with hills around."""
    away = (x * x + y * y) ** 0.5
    return smoothstep(start, start + 90, away) * (3 + 4 * noise(x / 60, y / 60, 3)) + smoothstep(130, 420, away) * (
        26 + 30 * fractal(x / 190, y / 190, 8, 2)
    )


def _write_roof(out: Output) -> None:
    def track(x: float, y: float) -> float:
        return smoothstep(6.5, 4, (((x - 0.5) / 1.6) ** 2 + (y + 0.5) ** 2) ** 0.5 + 1.5 * noise(x / 3, y / 3, 5))

    def height(x: float, y: float) -> float:
        hollows = ((-1.2, -2.2, 2.6), (2.6, 0.2, 1.9), (-4.2, 1.2, 1.5), (3.6, -3.4, 1.5))
        return _rise(x, y, 22) - 0.05 * max(
            smoothstep(r, 0.3 * r, ((x - a) ** 2 + (y - b) ** 2) ** 0.5 + 0.8 * noise(x, y, 6)) for a, b, r in hollows
        )

    def paint(x: float, y: float) -> Vec:
        return mix(mix(rgb("#5f8c48"), rgb("#8fac54"), 0.5 + 0.6 * noise(x / 4, y / 4, 2)), rgb("#b09478"), track(x, y))

    out.mesh("country/farmyard", country.land(country.spread(7, 0.5, 700), height, paint, "earth"))
    place = Place(height)
    place.ground("country/farmyard")
    place.cottage(0.5, 3.6, 0, 0.9)
    place.put("country/barn", 11.5, 6, 55, materials={"roof": "clay"})
    place.put("country/barrel", -4.4, 2.9)
    place.put("town/bench", 2.8, 3.1, 180)
    place.put("country/fence", -18.5, 9, 12)
    place.wood(1, 7, (-16, 12, 4, 22), LEAFY, 1.5)
    place.wood(2, 40, (-20, 28, 90, 70), LEAFY + PINES, 1.5)
    for x, y in ((-3.6, 3.2), (4.9, 3.2), (5.6, 2.7), (-5.4, 3.6), (7, 3.4), (-6.4, 2.4), (8.6, -1.2), (9.4, -2.2)):
        place.put("country/tuft", x, y, 50 * x, scale=0.8, sway=3)
    place.write(
        out,
        "roof",
        {
            "weathers": {"storm": {"wind": [2.5, 2.5, 0], "fog_end": 260, "gloom": 0.33}},
            "surfaces": {"effects": WET, "history": "storm, clear:0.3 at 60 over 6"},
            "cameras": {"yard": _camera((-6.2, -7.4, 1.5), (2.2, 4, 2.05), 46)},
            "shots": [
                {"name": "storm", "time": "17:00", "seconds": 50},
                {"name": "dripping", "time": "18:50", "seconds": 74},
            ],
        },
    )


def _write_yard(out: Output) -> None:
    def height(x: float, y: float) -> float:
        return _rise(x, y, 24)

    out.mesh(
        "country/paddock",
        country.land(
            country.spread(20, 4, 700),
            height,
            lambda x, y: mix(rgb("#7a6a48"), rgb("#6a7444"), 0.5 + noise(x / 6, y / 6, 1)),
            "earth",
        ),
    )
    place = Place(height)
    place.ground("country/paddock")
    place.cottage(-2.5, 8, -12, 0.8)
    place.put("country/barn", 9, 11, 38, materials={"roof": "clay"})
    place.put("country/barrel", 2.4, 8.3)
    place.put("country/fence", 2, 17, 0)
    place.put("country/fence", -9, 7, 100)
    place.put("country/bare-tree-a", 4.2, 14, sway=0.3)
    place.wood(4, 46, (-45, 22, 50, 55), PINES)
    lifted = [
        {"at": 78},
        {"at": 79, "position": [1.5, 0.2, 0.45]},
        {"at": 81.5, "position": [3.3, 1.4, 0.45], "heading": 30},
        {"at": 82.5, "position": [3.3, 1.4, 0]},
    ]
    place.put("country/crate", 1.5, 0.2, name="crate", path=lifted)
    van = place.route(68, 1.6, [(16, -6), (8, -1), (5.5, 3), (7, 7)])
    place.put(
        "town/van",
        16,
        -6,
        name="van",
        materials={"body": {"color": "#38a0a0", "gloss": 0.2}},
        vehicle={"state": "parked"},
        path=van,
    )
    place.put(
        "country/walker.glb",
        -3,
        6.8,
        name="walker",
        gaits=WALKER,
        path=place.route(79, 1.05, [(-3, 6.4), (-3.4, 3.5), (-0.6, 2.6), (-0.4, 0), (-2.2, -1.4), (-5, -1), (-12, 1)]),
    )
    place.put(
        "country/fox.glb",
        -9,
        -2,
        name="fox",
        gaits=FOX,
        path=place.route(80, 1.1, [(9, -1.5), (4.5, 0), (2.6, -1.2), (1.8, -2.8), (-0.5, -2.6), (-3, -4), (-9, -5)]),
    )
    place.write(
        out,
        "yard",
        {
            "weathers": {"snow": {"wind": [0.1, 0.35, 0]}},
            "tone_map": BRIGHT,
            "surfaces": {"effects": SNOWY, "history": "snow, clear:0.4 at 72 over 5, snow at 100 over 5", "melting": 0},
            "cameras": {"yard": _camera((-0.8, -8, 2.9), (0.6, 3, 1.45), 50)},
            "shots": [
                {"name": "tracks", "time": "07:40", "seconds": 88},
                {"name": "refilling", "time": "20:30", "seconds": 120},
            ],
        },
    )


def _write_drift(out: Output) -> None:
    def height(x: float, y: float) -> float:
        return _rise(x, y, 45)

    out.mesh("country/moor", country.land(country.spread(40, 5, 700), height, lambda x, y: rgb("#7a7450"), "earth"))
    place = Place(height)
    place.ground("country/moor")
    for north in (2, 11, 24, 33, 42):
        place.put("country/wall", -2, north, name=f"wall-{north}")
    for start in ((7, 41), (14.7, 36.5), (22.4, 32)):
        place.put("country/wall", *start, 121)
    for x, y, size in ((13.0, 24.0, 1.1), (-11.0, 16.0, 0.9)):
        place.put("highlands/boulder", x, y, 40 * x, scale=size, material={"color": "#8c8884"})
    for x, y in ((1.2, -0.9), (5.3, 0.2), (-3.4, 0.6), (9, 7), (-4.2, 3)):
        place.put("country/tuft", x, y, 70 * x, sway=2, materials={"grass": "straw"})
    place.put("country/bare-tree-b", -4.5, 22, scale=1.25, sway=0.3)
    place.cottage(17, 47, 30, 1)
    place.wood(7, 26, (22, 52, 70, 95), PINES)
    place.wood(8, 40, (-80, 70, -8, 130), PINES)
    place.put(
        "country/fox.glb",
        14,
        9,
        name="fox",
        gaits=FOX,
        path=place.route(173, 1.1, [(12, 11), (7.5, 8), (7.4, 4.4), (5.2, 2.6), (4, 0.4)], 0.13),
    )
    place.write(
        out,
        "drift",
        {
            "tone_map": BRIGHT,
            "weathers": {"snow": {"wind": [9, 1.5, 0], "fog_end": 120, "gloom": 0.1}},
            "surfaces": {
                "effects": SNOWY,
                "history": "snow, clear:0.5 at 160 over 8",
                "snow_depth": 0.06,
                "snowfall": 0.001,
                "melting": 0,
            },
            "cameras": {"field": _camera((3.2, -4.6, 1.9), (1.2, 14, 1.1), 50)},
            "shots": [
                {"name": "sunrise", "time": "07:10", "seconds": 183},
                {"name": "blizzard", "time": "15:00", "seconds": 100},
            ],
        },
    )


def _write_fog(out: Output) -> None:
    lane = Mesh()
    lane.face(rectangle(-3.4, -40, 3.4, 200, 0), WHITE, "asphalt")
    for side in (-1, 1):
        lane.box((side * 4.9 - 1.5, -40, -0.2), (side * 4.9 + 1.5, 200, 0.12), scale(WHITE, 0.8), "flagstones")
        lane.face(rectangle(side * 106.4 - 100, -40, side * 106.4 + 100, 200, 0.1), rgb("#48603c"), "earth")
    for material, metres in (("asphalt", 6), ("flagstones", 3.2), ("earth", 5)):
        lane.map_texture(material, metres)
    out.mesh("country/lane", lane)
    place = Place()
    place.ground("country/lane")
    for i, y in enumerate((9, 15, 25, 33, 43, 52, 62)):
        side = 1 if i % 2 else -1
        place.put("town/lamp", 4.2 * side, y, -90 * side, lamp={"head": props.LAMP_HEAD})
        place.put(BARE[i % 2], 5.3 * side, y + 1.2 - 2.4 * (i % 2), 70 * i, scale=0.95)
        place.put(BARE[i % 2], -7.5 * side, y + 5, 50 * i, scale=1.2)
    for y in (4, 18, 32):
        place.put("country/fence", 6.8, y, -90)
    place.put("town/bench", -5.4, 11.5, 90)
    place.cottage(-10, 21, -70, 1)
    place.put(
        "town/saloon",
        -1.6,
        60,
        name="car",
        materials={"body": {"color": "#d0402f", "gloss": 0.25}},
        vehicle={},
        path=place.route(0, 5, [(-1.6, 60), (-1.6, -30)]),
    )
    place.put("town/van", 1.7, 27, name="van", materials={"body": {"color": "#ece4d0"}}, vehicle={})
    place.put(
        "country/walker.glb",
        4.6,
        3,
        name="walker",
        gaits=WALKER,
        path=[{"at": 0, "position": [4.4, 1, 0.12]}, {"at": 40, "position": [4.4, 45, 0.12]}],
    )
    place.write(
        out,
        "fog",
        {
            "weathers": {"fog": {"fog_end": 70, "cloud": 1}},
            "surfaces": {"effects": ["reflections", "volumetric_fog"], "history": "rain, fog at 7"},
            "cameras": {"lane": _camera((2.2, -2, 1.7), (-0.6, 20, 3), 50)},
            "shots": [
                {"name": "night", "time": "23:00", "seconds": 9.2},
                {"name": "dawn", "time": "05:40", "seconds": 8},
            ],
        },
    )


def write(out: Output) -> None:
    _write_common(out)
    for write_scene in (_write_awning, _write_roof, _write_yard, _write_drift, _write_fog):
        write_scene(out)
