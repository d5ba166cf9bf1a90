"""The skies that are compiled into the library: a physical one, and an authored one."""
from typing import Any

import sky
from output import Json, Output


def _alone(value: Any) -> Any:
    """Puts each material in place of its name, so that no name can clash with a scene's."""
    if isinstance(value, dict):
        return {key: _alone(sky.materials()[each] if key == "material" else each) for key, each in value.items()}
    if isinstance(value, list):
        return [_alone(each) for each in value]
    return value


def _earth() -> Json:
    """Its fog is exponential, which thickens sooner than a linear one does, so the weathers' fogs reach farther."""
    reaches = {"overcast": 1600, "rain": 700, "storm": 450, "fog": 110, "snow": 400, "drizzle": 650}
    reaches |= {"hail": 500, "sand": 180, "downpour": 380}
    return {
        "color_space": "linear",
        "tone_map": "neutral",
        "sky": {"atmosphere": {}, "cloud_cover": 0.3},
        "weathers": {"clear": {"clearing": 1}} | {kind: {"fog_end": reach} for kind, reach in reaches.items()},
        "rig": sky.shadows(80),
    }


def write(out: Output) -> None:
    out.scene("art/sky/earth", _earth())
    out.scene(
        "art/sky/sky",
        {
            "color_space": "linear",
            "tone_map": {"curve": "reinhard", "white": 1.8, "exposure": 1.3},
            "sky": _alone(sky.town_sky()),
        },
    )
