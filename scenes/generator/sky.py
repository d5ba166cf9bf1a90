"""The authored sky that the scenes share: its phases over the day, and the keyframes and objects that show them."""
from dataclasses import dataclass

from output import Json


@dataclass(frozen=True)
class Glow:
    heading: float
    width: float  # in degrees, as is the height
    height: float
    color: str


@dataclass(frozen=True)
class Phase:
    name: str
    bands: tuple[str, str, str, str]  # at 0, 9, 26 and 70 degrees up; the first is also the fog
    glows: tuple[Glow, ...]
    light: tuple[str, float]
    ambient: tuple[str, float]
    clouds: str
    stars: float


NIGHT = Phase(
    "night", ("#222e52", "#182548", "#0e1836", "#070c20"), (), ("#a8c0ff", 0.34), ("#7f92e4", 0.38), "#39466e", 1
)
FIRST_LIGHT = Phase(
    "first-light",
    ("#a88aa0", "#9488b0", "#55679e", "#27386c"),
    (Glow(100, 55, 11, "#ffa070"),),
    ("#ffa088", 0.3),
    ("#a0a0d8", 0.52),
    "#e8a0a0",
    0.2,
)
MORNING = Phase(
    "morning",
    ("#f2cfae", "#ead3c0", "#9dbfdc", "#5a8ecb"),
    (Glow(110, 50, 20, "#ffd596"),),
    ("#ffcd94", 1.0),
    ("#a9b4dc", 0.62),
    "#ffe6cf",
    0,
)
DAY = Phase("day", ("#c6deee", "#a9d0ee", "#74b0e8", "#3f80d4"), (), ("#fff2dc", 0.66), ("#bccdee", 0.56), "#ffffff", 0)
SUNSET = Phase(
    "sunset",
    ("#eab08e", "#e3b0a4", "#9a9cc4", "#4b66a8"),
    (Glow(255, 70, 18, "#ffb662"),),
    ("#ffa860", 0.95),
    ("#b0a0d0", 0.58),
    "#ffc4a0",
    0,
)
AFTERGLOW = Phase(
    "afterglow",
    ("#b07890", "#b87c98", "#665e9e", "#2b3674"),
    (Glow(285, 75, 12, "#ff8c50"),),
    ("#ff8070", 0.3),
    ("#a090d0", 0.52),
    "#f0909a",
    0.15,
)
GLOAMING = Phase(
    "gloaming",
    ("#6c5888", "#7c5c96", "#3c4284", "#161f50"),
    (Glow(315, 75, 17, "#f08c6c"), Glow(100, 70, 9, "#a8688e")),
    ("#c8a8e8", 0.24),
    ("#8d8ae0", 0.52),
    "#9a6a98",
    0.55,
)
PHASES = (NIGHT, FIRST_LIGHT, MORNING, DAY, SUNSET, AFTERGLOW, GLOAMING)

# An even number of rows, because two domes take turns to fade in and out.
DAY_PLAN = (
    (4.5, NIGHT),
    (6, FIRST_LIGHT),
    (7.5, MORNING),
    (10.5, DAY),
    (13.5, DAY),
    (16.5, DAY),
    (19, SUNSET),
    (20.25, AFTERGLOW),
    (21, GLOAMING),
    (21.75, NIGHT),
)

SUNRISE, SUNSET_HOUR, SUN_ANGLES, SUN_HEADING = 5.5, 20.5, (-10, 190), 22


MOON_DISC = 0.4  # the share of its picture that a moon fills


@dataclass(frozen=True)
class Moon:
    name: str
    heading: float
    angles: tuple[float, float]  # at 19:30 and at 06:30
    cycle: float  # in days
    full_at: float


def clock(hour: float) -> str:
    return f"{int(hour):02}:{round(hour % 1 * 60):02}"


def _keyframe(row: int, fog: Json, linear: bool) -> Json:
    hour, phase = DAY_PLAN[row]
    following = DAY_PLAN[(row + 1) % len(DAY_PLAN)][1]
    under, over = (following, phase) if row % 2 else (phase, following)
    # Light adds up more slowly in linear space, and dim light looks brighter there.
    sun, ambient = (
        (2.3 * phase.light[1] ** 1.7, 1.25 * phase.ambient[1] ** 1.8) if linear else (phase.light[1], phase.ambient[1])
    )
    return {
        "begin": clock(hour),
        "sun": {"color": phase.light[0], "brightness": round(sun, 2)},
        "ambient": {"color": phase.ambient[0], "brightness": round(ambient, 2)},
        "fog": fog | {"color": phase.bands[0]},
        "replace": [
            {"object": "gradient", "material": f"sky-{under.name}"},
            {"object": "next gradient", "material": f"sky-{over.name}", "transparency": 1 - row % 2},
            {"object": "stars", "transparency": round(1 - phase.stars, 2)},
            *(
                {
                    "object": name,
                    "color": "#ffffff" if phase is DAY else phase.light[0],
                    "transparency": 1 if phase.stars > 0.5 else 0,
                }
                for name in ("sun glow", "sun")
            ),
            {"object": "high clouds", "color": phase.clouds},
            {"object": "low clouds", "color": phase.clouds, "transparency": round(0.45 * phase.stars, 2)},
        ],
    }


def shadows(distance: float) -> Json:
    """The rig of an outdoor scene, in which everything casts."""
    switches = ("sun_shadows", "moon_shadows", "geometry_casts", "shells_cast")
    return {**dict.fromkeys(switches, True), "shadow_size": 1536, "shadow_distance": distance}


def materials() -> Json:
    def art(name: str, **more: object) -> Json:
        return {"texture": f"art/sky/{name}.png", **more}

    return {f"sky-{phase.name}": art(phase.name, filter="bilinear", wrap="clamp") for phase in PHASES} | {
        "stars": art("stars", blend="add"),
        "sun glow": art("glow", blend="add", wrap="clamp", filter="bilinear"),
        "sun": art("sun", blend="add", wrap="clamp"),
        "pale moon": art("pale-moon", blend="alpha", wrap="clamp"),
        "red moon": art("red-moon", blend="alpha", wrap="clamp"),
        "cirrus": art("cirrus", blend="alpha"),
        "cumulus": art("cumulus", blend="alpha"),
    }


def sky(fog: Json, moons: list[Moon], linear: bool) -> Json:
    dome, sheet = "art/sky/dome.glb", "art/sky/cloud-sheet.glb"
    arc = {
        "heading": SUN_HEADING,
        "begin": clock(SUNRISE),
        "end": clock(SUNSET_HOUR),
        "begin_angle": SUN_ANGLES[0],
        "end_angle": SUN_ANGLES[1],
    }
    objects: list[Json] = [
        {"name": "gradient", "mesh": dome, "material": "sky-day"},
        {"name": "next gradient", "mesh": dome, "material": "sky-day"},
        {"name": "stars", "mesh": "art/sky/star-dome.glb", "material": "stars", "scroll": [0.0001, 0]},
        {
            "name": "sun glow",
            "mesh": "art/sky/glow.glb",
            "material": "sun glow",
            "luminosity": 1 if linear else 0.2,
            **arc,
        },
        {
            "name": "sun",
            "mesh": "art/sky/sun.glb",
            "material": "sun",
            "luminosity": 3 if linear else 1,
            "shines": True,
            **arc,
        },
        *(
            {
                "name": moon.name,
                "mesh": f"art/sky/{moon.name.replace(' ', '-')}.glb",
                "material": moon.name,
                "heading": moon.heading,
                "begin": "19:30",
                "end": "06:30",
                "begin_angle": moon.angles[0],
                "end_angle": moon.angles[1],
                "shines": True,
                "phases": {"days": moon.cycle, "full_at": moon.full_at, "disc": MOON_DISC},
            }
            for moon in moons
        ),
        {
            "name": "high clouds",
            "mesh": sheet,
            "material": "cirrus",
            "heading": 35,
            "scroll": [0.001, 0.0004],
            "cloud": True,
        },
        {"name": "low clouds", "mesh": sheet, "material": "cumulus", "scroll": [0.003, 0.001], "cloud": True},
    ]
    return {"keyframes": [_keyframe(row, fog, linear) for row in range(len(DAY_PLAN))], "objects": objects}


def town_sky() -> Json:
    """The avenue's sky, which is also compiled into the library."""
    fog = {"mode": "linear", "start": 55, "end": 620}
    return sky(fog, [Moon("pale moon", heading=-62, angles=(0, 92), cycle=29.53, full_at=4.5)], linear=True)
