"""declarations.py CLANG...: prints what TypeScript needs to know of the C API, as clang reads its headers.

A member that is added to a description in C thus reaches JavaScript, with its type and its comment, by itself.
"""
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

INCLUDE = Path(__file__).resolve().parent.parent / "include"
NUMBERS = {"float": "float", "int": "int", "unsigned int": "size", "size_t": "size", "uint32_t": "size"}
Node = dict[str, Any]


def clang(*options: str) -> str:
    words = [*sys.argv[1:], "--target=wasm32", "-ffreestanding", "-fsyntax-only", f"-I{INCLUDE}", *options, "-xc", "-"]
    return subprocess.check_output(words, input="#include <goldenhour/goldenhour.h>", text=True)


def camel(name: str) -> str:
    return re.sub("_(.)", lambda letter: letter[1].upper(), name)


def type_name(c_name: str) -> str:
    return camel(c_name.removeprefix("gh"))


def parts(node: Node, kind: str) -> list[Node]:
    return [part for part in node.get("inner", []) if part["kind"] == kind]


def comment(node: Node) -> str:
    lines = [
        line for whole in parts(node, "FullComment") for paragraph in whole["inner"] for line in paragraph["inner"]
    ]
    text = " ".join(" ".join(line.get("text", "") for line in lines).split())
    return f"/** {text} */ " if text else ""


def choices(enumeration: Node) -> dict[str, int]:
    """GH_FOG_NONE and GH_FOG_LINEAR become "none" and "linear"."""
    constants = {
        part["name"].lower(): int(part["inner"][0]["value"]) for part in parts(enumeration, "EnumConstantDecl")
    }
    prefix = max(constants, key=len)
    while not all(name.startswith(prefix) for name in constants):
        prefix = prefix[: prefix.rindex("_", 0, -1) + 1]
    return {name.removeprefix(prefix): value for name, value in constants.items()}


def describe(c_type: str, enumerations: dict[str, Node], structs: dict[str, Node]) -> tuple[str, Node]:
    """A member's type in TypeScript, and how it is stored."""
    if c_type in NUMBERS:
        return "number", {"kind": NUMBERS[c_type]}
    if c_type in ("bool", "_Bool"):
        return "boolean", {"kind": "bool"}
    if c_type == "const char *":
        return "string", {"kind": "text"}
    if floats := re.fullmatch(r"float ?\[(\d+)\]", c_type):
        return "ArrayLike<number>", {"kind": "floats", "count": int(floats[1])}
    if c_type in enumerations:
        values = choices(enumerations[c_type])
        return " | ".join(map(json.dumps, values)), {"kind": "choice", "values": values}
    if c_type in structs:
        return type_name(c_type), {"kind": "struct", "name": c_type}
    if pointer := re.fullmatch(r"const (\w+) \*", c_type):
        return f'Pointees["{pointer[1]}"]', {"kind": "pointer", "name": pointer[1]}
    sys.exit(f"{sys.argv[0]} does not know how to pass a member of type {c_type}")


def descriptions(nodes: list[Node]) -> dict[str, Node]:
    """The structs that a caller fills in, with those inside them, and the error."""
    wanted = {"gh_error"}
    found = {}
    for node in reversed([node for node in nodes if node["kind"] == "RecordDecl" and "inner" in node]):
        if (name := node.get("name", "")) in wanted or name.endswith("_desc"):
            found[name] = node
            wanted |= {member["type"]["qualType"] for member in parts(node, "FieldDecl")}
    return found


def lines() -> Iterator[str]:
    nodes = json.loads(clang("-fparse-all-comments", "-Xclang", "-ast-dump=json"))["inner"]
    enumerations = {node["name"]: node for node in nodes if node["kind"] == "EnumDecl" and "name" in node}
    structs = descriptions(nodes)
    dump = clang("-Xclang", "-fdump-record-layouts-simple", "-Xclang", "-fdump-record-layouts-complete")
    in_bits = re.findall(r"Type: struct (\w+)\n.*? Size:(\d+).*?FieldOffsets: (\[.*?\])", dump, re.DOTALL)
    sizes = {name: (int(size) // 8, [bits // 8 for bits in json.loads(offsets)]) for name, size, offsets in in_bits}

    yield "// npm/declarations.py writes this file from the C headers."
    yield 'import type {Pointees} from "./types.js";'
    layouts = {}
    for name, struct in structs.items():
        size, offsets = sizes[name]
        members = {}
        yield f"{comment(struct)}export interface {type_name(name)} {{"
        for member, offset in zip(parts(struct, "FieldDecl"), offsets, strict=True):
            if member["name"].startswith(("reserved", "padding")):
                continue
            c_type = re.sub(r"char ?\[\d+\]", "const char *", member["type"]["qualType"])
            written, storage = describe(c_type, enumerations, structs)
            members[camel(member["name"])] = {"offset": offset, **storage}
            yield f"  {comment(member)}{camel(member['name'])}?: {written};"
        yield "}"
        layouts[name] = {"size": size, "members": members}
    yield f"export const layouts = {json.dumps(layouts)} as const;"

    yield "export interface Functions {"
    for function in (node for node in nodes if node["kind"] == "FunctionDecl"):
        parameters = ", ".join(f"{camel(part['name'])}: number" for part in parts(function, "ParmVarDecl"))
        result = "void" if function["type"]["qualType"].startswith("void (") else "number"
        yield f"  _{function['name']}: ({parameters}) => {result};"
    yield "}"


if __name__ == "__main__":
    print("\n".join(lines()))
