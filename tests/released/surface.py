"""What a release shows the world, as facts that a later release may add to and never take back."""
import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from common import PROGRAM

Facts = dict[str, list[str]]

# The caller holds these, so they cannot grow.
HELD_BY_CALLERS = ("gh_error", "gh_reveal")


def shell(line: str, folder: Path) -> "subprocess.CompletedProcess[str]":
    settings = {"PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}", "TMPDIR": str(folder)}
    software = {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe"}
    return subprocess.run(
        ["sh", "-ec", line], cwd=folder, env=os.environ | settings | software, capture_output=True, errors="replace"
    )


def declarations(include: Path) -> Iterator[str]:
    """Each function's and handler's type, each member's place, and each constant's value, as clang reads them."""
    sizes = ", ".join(f"GH_SIZE_OF_{name} = sizeof({name})" for name in HELD_BY_CALLERS)
    source = f"#include <goldenhour/goldenhour.h>\nenum {{ {sizes} }};"

    def clang(*options: str) -> str:
        return subprocess.check_output(["clang", f"-I{include}", *options, "-xc", "-"], input=source, text=True)

    for node in json.loads(clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        kind, name, parts = node["kind"], node.get("name", ""), node.get("inner", [])
        if kind in ("FunctionDecl", "TypedefDecl") and name.startswith("gh_"):
            yield f"{kind} {name}: {node['type']['qualType']}"
        elif kind == "RecordDecl" and name.startswith("gh_"):
            for place, member in enumerate(part for part in parts if part["kind"] == "FieldDecl"):
                if member["name"] != "reserved":
                    yield f"{name} member {place}, {member['name']}: {member['type']['qualType']}"
        elif kind == "EnumDecl":
            for constant in (part for part in parts if part.get("name", "").startswith("GH_")):
                written = re.search(r'"value": "(-?\d+)"', json.dumps(constant))
                if not written:
                    raise ValueError(f"{constant['name']} needs its value written out")
                yield f"{constant['name']} = {written[1]}"
    for macro, body in re.findall(r"^#define (GH_\w+) (.*)", clang("-E", "-dM"), re.MULTILINE):
        yield macro if macro in ("GH_VERSION", "GH_ARITHMETIC_REVISION") else f"{macro} = {body}"


def narrowings(old: Any, new: Any, path: str = "") -> Iterator[str]:
    """Where a scene that meets the old JSON Schema could fail the new one, or get another default."""
    if isinstance(old, dict) and isinstance(new, dict) and "anyOf" in new.keys() - old.keys():
        yield from narrowings(old, new["anyOf"][0], path)
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - {"description", "title", "examples"}:
            if key in ("minimum", "exclusiveMinimum", "minItems"):
                kept = new.get(key, old[key]) <= old[key]
            elif key in ("maximum", "maxItems"):
                kept = new.get(key, old[key]) >= old[key]
            elif key == "enum":
                kept = all(choice in new.get(key, []) for choice in old[key])
            else:
                kept = key in new or key == "required"
                yield from narrowings(old[key], new[key], f"{path}/{key}") if kept and key != "required" else ()
            if not kept:
                yield f"{path}/{key}"
        if set(new.get("required", [])) - set(old.get("required", [])):
            yield f"{path}/required"
    elif path.endswith("/anyOf") and len(new) >= len(old):
        for index, (before, after) in enumerate(zip(old, new)):
            yield from narrowings(before, after, f"{path}/{index}")
    elif old != new:
        yield path


def fields(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from fields(inner, f"{path}.{key}")
    elif isinstance(value, list):
        yield f"{path}[]"
        for inner in value:
            yield from fields(inner, f"{path}[]")
    else:
        yield f"{path}:{ {str: 'text', bool: 'bool', type(None): 'null'}.get(type(value), 'number') }"


def printed(done: "subprocess.CompletedProcess[str]") -> Iterator[str]:
    """The fields of JSON or JSON Lines, a help's options, or the names that a refusal says it would have taken."""
    if done.stdout.startswith("{"):
        for document in re.split(r"\n+(?=\{)", done.stdout):
            yield from fields(json.loads(document))
    for name, placeholder in re.findall(r"^  (?:-o, )?(--[a-z-]+)( \S)?", done.stdout, re.MULTILINE):
        yield name + "=" * bool(placeholder)
    for names in re.findall("expected one of (.*)", done.stderr):
        yield from set(names.split(", ")) - {"..."}


def run_commands(folder: Path) -> Facts:
    """Runs commands.txt in a folder that may be written to. Each line's facts are under its text."""
    facts = {}
    for status, line in re.findall(r"^(\d) +(.*)", (folder / "commands.txt").read_text(), re.MULTILINE):
        done = shell(line, folder)
        if done.returncode != int(status):
            raise AssertionError(f"{line}\nexits with {done.returncode}, not {status}\n{done.stdout}{done.stderr}")
        if found := sorted(set(printed(done))):
            facts[line] = found
    return facts
