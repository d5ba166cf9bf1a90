"""scenes/surfaces/: five small places where the weather leaves its marks."""
from output import Output

from . import awning, common, drift, fog, roof, yard


def write(out: Output) -> None:
    for part in (common, awning, roof, yard, drift, fog):
        part.write(out)
