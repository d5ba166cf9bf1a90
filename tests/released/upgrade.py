"""Takes a release's scenes through the upgrade steps that the changelog gives for changed defaults."""
import json
import re
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def steps(changelog: str) -> list[Json]:
    """The keys in the last column of each table under a heading "Defaults"."""
    sections = re.findall(r"^### Defaults\n(.*?)(?=^#|\Z)", changelog, re.MULTILINE | re.DOTALL)
    cells = re.findall(r'^\|.*\| `("\w+": [^`]+)`[^|]*\|$', "".join(sections), re.MULTILINE)
    return [json.loads(f"{{{cell}}}") for cell in cells]


def _add_missing(own: Json, step: Json) -> None:
    for key, value in step.items():
        if isinstance(own.setdefault(key, value), dict):
            _add_missing(own[key], value)


def upgrade(scene: Path, changelog: str) -> None:
    """A key that the scene already has stays as it is."""
    contents = json.loads(re.sub(r"^\s*//.*", "", scene.read_text(), flags=re.MULTILINE))
    for step in steps(changelog):
        _add_missing(contents, step)
    scene.write_text(json.dumps(contents))
