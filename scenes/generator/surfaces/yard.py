"""A snowy yard, with prints, tracks and a moved crate."""
import country
from noise import noise
from output import Output
from vectors import mix, rgb

from .place import BRIGHT, FOX, PINES, SNOWY, WALKER, Place, camera, rise


def write(out: Output) -> None:
    def height(x: float, y: float) -> float:
        return rise(x, y, 24)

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
        "country/walker",
        -3,
        6.8,
        name="walker",
        gaits=WALKER,
        path=place.route(79, 1.05, [(-3, 6.4), (-3.4, 3.5), (-0.6, 2.6), (-0.4, 0), (-2.2, -1.4), (-5, -1), (-12, 1)]),
    )
    place.put(
        "country/fox",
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
            "cameras": {"yard": camera((-0.8, -8, 2.9), (0.6, 3, 1.45), 50)},
            "shots": [
                {"name": "tracks", "time": "07:40", "seconds": 88},
                {"name": "refilling", "time": "20:30", "seconds": 120},
            ],
        },
    )
