"""A cottage whose roof drains in a storm, and drips after it."""
import math

import country
from noise import noise
from output import Output
from vectors import Vec, mix, rgb, smoothstep

from .place import LEAFY, PINES, WET, Place, camera, rise


def write(out: Output) -> None:
    def track(x: float, y: float) -> float:
        return smoothstep(6.5, 4, math.hypot((x - 0.5) / 1.6, y + 0.5) + 1.5 * noise(x / 3, y / 3, 5))

    def height(x: float, y: float) -> float:
        hollows = ((-1.2, -2.2, 2.6), (2.6, 0.2, 1.9), (-4.2, 1.2, 1.5), (3.6, -3.4, 1.5))
        return rise(x, y, 22) - 0.05 * max(
            smoothstep(r, 0.3 * r, math.hypot(x - a, y - b) + 0.8 * noise(x, y, 6)) for a, b, r in hollows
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
            "cameras": {"yard": camera((-6.2, -7.4, 1.5), (2.2, 4, 2.05), 46)},
            "shots": [
                {"name": "storm", "time": "17:00", "seconds": 50},
                {"name": "dripping", "time": "18:50", "seconds": 74},
            ],
        },
    )
