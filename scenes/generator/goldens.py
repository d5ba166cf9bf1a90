"""The sizes of the shipped shots. Every golden stays in Git's history, so all of them must take under 8 MB."""
from output import Json

USUAL_SIZE = (352, 198)
README_SIZES = {
    "avenue/gloaming": (1280, 720),
    "avenue/storm": (640, 360),
    "highlands/dawnsong": (640, 360),
    "yard/tracks": (640, 360),
    "wetlands/slot": (640, 360),
}


def sized(scene: str, shots: list[Json]) -> list[Json]:
    """Each shot gets a size of its own, so that the scene's larger one still serves for any other picture."""
    return [
        {"name": shot["name"], "size": README_SIZES.get(f"{scene}/{shot['name']}", USUAL_SIZE)} | shot for shot in shots
    ]
