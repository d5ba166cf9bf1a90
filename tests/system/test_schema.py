"""The JSON Schema and the loader agree on every key, choice, type and range."""
import json
import re

from common import ROOT, FolderTest
from jsonschema import Draft202012Validator

SCHEMA = json.loads((ROOT / "docs/scene.schema.json").read_text())
VALIDATOR = Draft202012Validator(SCHEMA)
NONSENSE = "q" * 30

# What a value needs around it.
SURROUNDINGS = {
    "color_space": "linear",
    "cameras": {"c": {"position": [0, 0, 0], "look_at": [0, 1, 0]}},
}
SKY_OBJECTS = {"objects": [{"mesh": {"box": [1, 1, 1]}}]}
MODEL = {"asset": {"version": "2.0"}, "animations": [{"channels": []}]}

# Refusals that a schema can foresee, unlike a missing file or two values that do not go together.
OF_FORM = re.compile(r"unknown (key|value|figure)|expected (a |an |text|true|-?\d)|is not a (colour|number)")

# Keys that the loader knows only so as to say where they belong.
REDIRECTED = {
    "world": {"time", "day", "minutes", "ticks", "skip"},
    "climates": {"none"},
    "mesh": {"box"},
    "sky": {"groups"},
}


def resolved(schema):
    if "$ref" not in schema:
        return schema
    target = SCHEMA
    for step in schema["$ref"].split("/")[1:]:
        target = target[step]
    return resolved(target)


def forms(schema):
    schema = resolved(schema)
    return [form for each in schema["anyOf"] for form in forms(each)] if "anyOf" in schema else [schema]


def example(schema):
    form = forms(schema)[0]
    if "examples" in form or "enum" in form:
        return form.get("examples", form.get("enum"))[0]
    if form["type"] == "array":
        return [example(form["items"])] * form.get("minItems", 0)
    return {"object": {}, "string": "a", "boolean": True}.get(form["type"], form.get("minimum", 1))


def places(schema, wrap, name, seen):
    """Each form of each value, with a function that makes a scene around such a value."""
    for form in forms(schema):
        if "properties" in form and id(form) in seen:
            continue
        seen.add(id(form))
        yield name, form, wrap
        base = form.get("examples", [{}])[0]
        for key, inner in form.get("properties", {}).items():
            around = base | SKY_OBJECTS if key == "keyframes" else base
            yield from places(inner, lambda v, k=key, a=around: wrap(a | {k: v}), key, seen)
        if "items" in form:
            count = form.get("minItems", 1)
            yield from places(form["items"], lambda v, n=count: wrap([v] * n), name, seen)
        if isinstance(form.get("additionalProperties"), dict) and name != "bias":
            yield from places(form["additionalProperties"], lambda v: wrap({"a": v}), name, seen)


def trials(form):
    """Values at the form's edges, on both sides."""
    yield from form.get("enum", []) if len(form.get("enum", [])) < 6 else form["enum"][::4]
    yield from form.get("examples", [])[:3] if form.get("type") == "string" else []
    if form.get("type") in ("number", "integer"):
        for key, way in (("minimum", -1), ("maximum", 1), ("exclusiveMinimum", 0)):
            if key in form:
                yield from (form[key], form[key] + way * max(abs(form[key]), 1))
        yield form.get("minimum", 0) + 0.5
    elif "enum" not in form:
        yield example(form)


class Schema(FolderTest):
    def refusal(self, scene):
        """Shots are read last, and a bad one at their end saves the time that finishing a good scene takes."""
        (self.folder / "a.json").write_text(json.dumps(scene | {"shots": [*scene.get("shots", []), {"name": "."}]}))
        refusal = self.goldenhour("info", "a.json", status=2).stderr
        return "" if "cannot name a file" in refusal else refusal

    def all_places(self):
        (self.folder / "model.gltf").write_text(json.dumps(MODEL))
        (self.folder / "a").write_text("{}")
        return list(places(SCHEMA, lambda scene: SURROUNDINGS | scene, "", set()))

    def test_it_is_a_schema_that_our_scenes_meet(self):
        Draft202012Validator.check_schema(SCHEMA)
        scenes = [*(ROOT / "scenes").rglob("*.json"), *(ROOT / "tests/scenes").glob("*.json")]
        self.assertGreater(len(scenes), 3)
        for scene in scenes:
            text = re.sub(r"^\s*//.*", "", scene.read_text(), flags=re.MULTILINE)
            self.assertEqual([error.message[:200] for error in VALIDATOR.iter_errors(json.loads(text))], [], scene)

    def test_it_has_just_the_loaders_keys_and_choices(self):
        for name, form, wrap in self.all_places():
            if "properties" in form:
                known, wrong = set(form["properties"]), wrap(example(form) | {NONSENSE: 1})
            elif "enum" in form and isinstance(form["enum"][0], str) and form["enum"] != ["unset"]:
                known, wrong = set(form["enum"]), wrap(NONSENSE)
            else:
                continue
            with self.subTest(name):
                listed = re.search("expected one of (.*)", self.refusal(wrong))
                self.assertTrue(listed, self.refusal(wrong))
                ignored = REDIRECTED.get(name, set()) | {"unset"}
                self.assertEqual(set(listed[1].split(", ")) - ignored, known - ignored)

    def test_both_take_and_refuse_the_same_values(self):
        for name, form, wrap in self.all_places():
            for scene in map(wrap, trials(form)):
                refusal = self.refusal(scene)
                with self.subTest(name, scene=scene, refusal=refusal):
                    if not VALIDATOR.is_valid(scene):
                        self.assertTrue(refusal)
                    elif name not in ("day_group", "option") and "there are none" not in refusal:
                        self.assertNotRegex(refusal, OF_FORM)
