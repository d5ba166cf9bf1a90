"""The table of slots that every stage includes."""
from output import Json

from . import facility, shrine, snow, tower, valley

CAUGHT: Json = {"sun_shadows": True, "catcher": True}
LEAFY: Json = CAUGHT | {"lit_surfaces": ["leaf"]}
OVERCAST: Json = {"ambient_color": "#b4c8d8", "lit_props": True, "cloud": 0.9}
SHRINE: Json = CAUGHT | {"hour": 22, "moon_energy": 0, "sun_energy": 0.08, "sun_heading": 15, "sun_pitch": -50}


def _lit(sun: float, ambient: float, pitch: float | None = None) -> Json:
    return {"sun_energy": sun, "ambient_energy": ambient} | ({"sun_pitch": pitch} if pitch else {})


def _snowfield() -> Json:
    both: Json = {"weather": "snow", "sun_energy": 0, "moon_shadows": True, "lit_surfaces": "*"}
    open_air = {"hour": 22, "ambient_energy": 1.5, "moon_energy": 0.35, "bake_mix": 0.25}
    caves = {"hour": 5.5, "ambient_energy": 0.05, "moon_energy": 0.6, "moon_pitch": -55, "bake_mix": 0.75}
    look = {"moon_heading": snow.MOON[0], "moon_pitch": -snow.MOON[1], "ambient_color": "#3c4a74", "fog_density": 0.005}
    return {
        "s03a": {"name": "snowfield, open", **open_air, **both, **look},
        "s03b": {
            "name": "snowfield, caves",
            **caves,
            **both,
            "geometry_casts": True,
            "fog_density": 0.018,
            "fog_color": "#182858",
        },
    }


def _wetlands() -> Json:
    soaked: Json = OVERCAST | {"lit_surfaces": "*", "weather": "downpour", "fog_density": 0.02}
    clearing: Json = {
        **_lit(0.1, 0.3, -49),
        **CAUGHT,
        "sun_color": [1, 0.94, 0.82],
        "sun_origin": [15.8, 55.6, 14.7],
        "ambient_color": "#ffffff",
        "lit_props": True,
        "weather": "drizzle",
        "sky_top": "#486078",
        "sky_horizon": "#d8dcc8",
    }
    storm: Json = {
        **_lit(0, 0.3),
        **soaked,
        "lightning": "strobe",
        "cloud": 1,
        "fog_density": 0.014,
        "sky_horizon": "#303850",
    }
    return {
        "s02a": {
            "name": "wetlands, start",
            **_lit(0, 0.35),
            **soaked,
            "post_lights": "lamp",
            "sky_top": "#28343e",
            "sky_horizon": "#405660",
        },
        "s02e": {"name": "wetlands, break", **clearing},
        "s02b": {"name": "wetlands, after the break", **clearing},
        "s02b_ga1": {"name": "wetlands, storm", **storm},
        "s02z": {"name": "wetlands, boss", **storm},
    }


def _shrine() -> Json:
    motes: Json = {"name": "motes", "preset": "motes"}
    black = motes | {"color": "#000000", "cap": 1000, "interval": 0.008, "size": [0.11, 0.07], "transparency": [0, 0.7]}
    depths: Json = {
        **SHRINE,
        "ambient_energy": 0.95,
        "ambient_color": "#a88c98",
        "fog_density": 0.18,
        "sky_top": "#401c34",
        "sky_horizon": "#401c34",
        "fog_height": 5.0,
        "fog_height_density": -0.7,
        "white": 3.0,
        "signature": [
            black | {"offset_min": [-4, 1, -2], "offset_max": [4, 7, 0]},
            {"name": "embers", "preset": "embers", "offset_min": [-4, 1, -2], "offset_max": [4, 7, 0]},
        ],
    }
    return {
        "s07a": {
            "name": "dark shrine",
            **SHRINE,
            "ambient_energy": 1.3,
            "ambient_color": "#8880ac",
            "fog_density": 0.025,
            "sky_top": "#141028",
            "sky_horizon": "#141028",
            "signature": [motes | {"glows": True, "size": [0.08, 0.05], "position": [0, 7, 0]}],
        },
        "s07b": {"name": "dark shrine, depths", **depths},
        "s07z": {"name": "dark shrine, boss", **depths},
    }


def slots() -> Json:
    forest: Json = LEAFY | {"sky_top": "#78b0c8", "sky_horizon": "#dcecc8"}
    moon: Json = CAUGHT | {"sky_top": "#000004", "sky_horizon": "#060a1c", "ambient_color": "#ffffff"}
    rows = {
        "s01": {"name": "valley", **_lit(0.9, 0.4, -60), **LEAFY, "weather": "sand", "sky_horizon": "#f0e4d0"},
        **_wetlands(),
        **_snowfield(),
        "s05": {"name": "forgotten city, shade", **_lit(0.25, 0.55, -60), **forest},
        "s05b": {"name": "forgotten city, middle", **_lit(0.6, 0.4, -55), **forest},
        "s05e": {"name": "forgotten city, entry", **_lit(1.0, 0.25, -50), **forest},
        "s06": {"name": "moon facility", **_lit(0.2, 0.3), **moon},
        "s06a": {"name": "moon facility, lobby", **_lit(0.3, 0.35, -60), **moon},
        "s06b": {"name": "moon facility, dark", **_lit(0.1, 0.25), **moon},
        **_shrine(),
        "s08": {
            "name": "tower",
            "hour": 17,
            **_lit(0.8, 0.45, -38),
            **CAUGHT,
            "sun_heading": 245,
            "lit_props": True,
            "sky_top": "#3c48a0",
            "sky_horizon": "#ffc8a8",
        },
    }
    return {
        "weathers": {"downpour": {"rain": 0.7, "sheets": 0.15}},
        "rig": {"shadow_distance": 60},
        "slots": {
            "city_stages": ["s00"],
            "indoor_stages": ["s03b_grotto", "s06", "s07"],
            "rows": rows,
            "stages": snow.lists() | valley.lists() | facility.lists() | shrine.lists() | tower.lists(),
        },
    }
