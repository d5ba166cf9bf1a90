"""Snow that the wind piles behind a wall."""
import country
from output import Output
from vectors import rgb

from .place import BRIGHT, FOX, PINES, SNOWY, Place, camera, rise


def write(out: Output) -> None:
    def height(x: float, y: float) -> float:
        return rise(x, y, 45)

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
        "country/fox",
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
            "cameras": {"field": camera((3.2, -4.6, 1.9), (1.2, 14, 1.1), 50)},
            "shots": [
                {"name": "sunrise", "time": "07:10", "seconds": 183},
                {"name": "blizzard", "time": "15:00", "seconds": 100},
            ],
        },
    )
