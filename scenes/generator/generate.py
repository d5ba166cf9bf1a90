"""generate.py DIR: write the shipped scenes and all their art into DIR."""
import sys
from pathlib import Path

sys.dont_write_bytecode = True

import avenue
import builtin
import fields
import highlands
import sky_art
import sundial
import surfaces
from output import Output


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    out = Output(Path(sys.argv[1]))
    sky_art.write(out)
    builtin.write(out)
    avenue.write(out)
    highlands.write(out)
    sundial.write(out)
    fields.write(out)
    surfaces.write(out)


if __name__ == "__main__":
    main()
