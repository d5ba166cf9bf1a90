"""The tarball, installed in an empty folder outside the checkout."""
import json
import re
import shlex
import shutil

from builds import PortTest, npm_project
from common import ROOT


class Package(PortTest):
    def setUp(self):
        self.folder = npm_project()

    def test_it_has_no_install_script_no_dependency_and_no_native_file(self):
        package = self.folder / "node_modules/goldenhour"
        facts = json.loads((package / "package.json").read_text())
        self.assertEqual([key for key in facts if re.search("scripts|(?<!peer)[dD]ependencies$", key)], [])
        self.assertIn(f"goldenhour {facts['version']} ", self.command("npx", "goldenhour", "--version").stdout)
        starts = {path.read_bytes()[:4] for path in package.rglob("*") if path.is_file()}
        self.assertIn(b"\0asm", starts)
        self.assertEqual([start for start in starts if start.startswith((b"\x7fELF", b"MZ", b"\xcf\xfa"))], [])

    def test_npx_goes_from_init_to_a_passing_check(self):
        advice = self.command("npx", "goldenhour", "init", ".").stdout
        missing = self.command("npx", "goldenhour", "check", "scenes/street.json", "--shot", "dusk", status=1)
        self.assertIn("npx goldenhour approve scenes/street.json", missing.stdout)
        lines = re.findall(r"^  (npx goldenhour (?:approve|check) .*)", advice, re.MULTILINE)
        said = [self.command(*shlex.split(line, comments=True)).stdout for line in lines]
        self.assertRegex(said[1], r"\d passed")
        self.goldenhour("check", "scenes/street.json")

    def test_the_api_passes_its_tests(self):
        shutil.copytree(ROOT / "npm/test", self.folder / "test")
        self.assertIn("# fail 0", self.command("node", "--test", "--test-reporter=tap", "test").stdout)

    def test_the_manual_s_example_has_right_types_and_runs(self):
        example = re.search(r"(?s)```ts\n(.*?)```", (ROOT / "docs/npm.md").read_text())[1]
        (self.folder / "example.ts").write_text(example)
        (self.folder / "wrong.ts").write_text(example.replace("unlit: true", "unlit: 1"))
        compiler = [ROOT / "npm/node_modules/.bin/tsc", "--strict", "--module", "nodenext", "--target", "es2022"]
        errors = self.command(*compiler, "example.ts", "wrong.ts", status=2).stdout
        self.assertEqual(set(re.findall(r"^(\S+)\(\d+,\d+\): error", errors, re.MULTILINE)), {"wrong.ts"}, errors)
        self.assertRegex(self.command("node", "example.js").stdout, r"(?s)^true .*\nfalse .*triangle")
