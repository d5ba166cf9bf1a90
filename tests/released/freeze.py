"""freeze.py FOLDER: stores what this build writes and declares, beside the folder's scenes, client and commands."""
import json
import shutil
import sys
import tempfile
from pathlib import Path

from common import ROOT
from surface import run_commands, shell

STORE = """
rm -rf golden hashes baseline engine exports results include
mkdir results
goldenhour approve scenes/*.json --golden golden
goldenhour approve scenes/street.json --golden hashes --hash-only

goldenhour export scenes/street.json --shot morning --images ids -o exports/morning
goldenhour export scenes/stage.json --shot nave --without sky,particles -o exports/nave
for name in morning nave; do goldenhour render exports/$name -o exports/$name.png; done

gpu() { goldenhour-gl-faults scenes/street.json --shot morning "$@"; }
gpu --look toon -o engine/street/morning.png
goldenhour approve scenes/street.json --shot morning --from engine --golden baseline
GALLIUM_DRIVER=softpipe gpu --look toon -o engine/street/morning.png
gpu --fault fog-by-depth -o engine/depth-fog.png

for shard in 1 2; do goldenhour check scenes/*.json --golden golden --shard $shard/2 --json >results/$shard.json; done
goldenhour judge scenes/street.json --shot morning engine/depth-fog.png --json >results/judge.json || [ $? = 1 ]
goldenhour state scenes/street.json --shot front --range minutes=2900:3200:150 >results/states.csv
"""


def freeze(release: Path) -> None:
    stored = shell(STORE, release)
    if stored.returncode:
        sys.exit(stored.stderr)
    shutil.copytree(ROOT / "include", release / "include")
    shutil.copy(ROOT / "docs/scene.schema.json", release)
    with tempfile.TemporaryDirectory() as scratch:
        facts = run_commands(shutil.copytree(release, Path(scratch) / "release"))
    lines = (f"{json.dumps(line)}:\n  {json.dumps(found)}" for line, found in facts.items())
    (release / "printed.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    freeze(Path(sys.argv[1]).resolve())
