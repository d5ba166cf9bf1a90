"""The sky that is compiled into the library, for models that come without a scene."""
from typing import Any

import sky
from output import Output


def _alone(value: Any) -> Any:
    """With materials in place, so that no name can clash with a scene's."""
    if isinstance(value, dict):
        return {key: _alone(sky.materials()[each] if key == "material" else each) for key, each in value.items()}
    if isinstance(value, list):
        return [_alone(each) for each in value]
    return value


def write(out: Output) -> None:
    fog = {"mode": "linear", "start": 55, "end": 620}
    out.scene(
        "art/sky/sky",
        {
            "color_space": "linear",
            "tone_map": {"curve": "reinhard", "white": 1.8, "exposure": 1.3},
            "sky": _alone(sky.sky(fog, [sky.Moon("pale moon", -62, (0, 92), 29.53, 4.5)], linear=True)),
        },
    )
