"""A dry terrace under an awning, in slanting rain."""
import props
from mesh import Mesh, rectangle
from output import Output
from vectors import WHITE

from .place import WALKER, WET, Place, camera


def write(out: Output) -> None:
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
    place.put("country/walker", 1.3, 5.4, 205, name="guest", gaits=WALKER)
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
            "cameras": {"square": camera((-7.2, -3.4, 2.1), (3, 4.6, 1.75))},
            "shots": [
                {"name": "dusk", "time": "20:35", "seconds": 60},
                {"name": "afternoon", "time": "16:30", "seconds": 22},
            ],
        },
    )
