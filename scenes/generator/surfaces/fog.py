"""Lamps and headlights along a lane in thick fog."""
import props
from mesh import Mesh, rectangle
from output import Output
from vectors import WHITE, rgb, scale

from .place import BARE, WALKER, Place, camera


def write(out: Output) -> None:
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
        "country/walker",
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
            "cameras": {"lane": camera((2.2, -2, 1.7), (-0.6, 20, 3), 50)},
            "shots": [
                {"name": "night", "time": "23:00", "seconds": 9.2},
                {"name": "dawn", "time": "05:40", "seconds": 8},
            ],
        },
    )
