"""scenes/fields/: small baked stages, one for each row of a table of slots."""
from output import Output

from . import facility, ruins, shrine, snow, table, tower, valley, wetlands
from .kit import Kit


def write(scenes: Output) -> None:
    kit = Kit(Output(scenes.folder / "fields"))
    kit.out.scene("table/slots", table.slots())
    for area in (snow, valley, wetlands, ruins, facility, shrine, tower):
        area.write(kit)
