"""The materials and models that every scene includes."""
import country
import figures
from buildings import WALLS
from output import Json, Output
from vectors import rgb

SHADOWS = {"sun_shadows": True, "geometry_casts": True, "shells_cast": True, "shadow_distance": 110}


def write(out: Output) -> None:
    def tinted(color: str, texture: str, **more: object) -> Json:
        return {"color": color, "texture": f"art/{texture}.png", **more}

    out.texture("country/boards", 128, 128, country.boards)
    out.texture("country/flagstones", 384, 384, country.flagstones)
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
        **{name: tinted(WALLS[name], "town/plaster") for name in ("ochre", "rose", "sage", "ivory", "sky blue")},
    }
    out.scene(
        "art/country/common",
        {
            "include": "art/sky/sky.json",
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
    out.file("art/country/walker.glb", figures.walker())
    out.file("art/country/fox.glb", figures.fox())
