"""The project that init starts, and its workflow."""
import os
import re
import shutil
from pathlib import Path

from common import PROGRAM, FolderTest

WORKFLOW = ".github/workflows/goldenhour.yml"


class Init(FolderTest):
    def step(self, name, status=0, **variables):
        """Runs a step of the workflow as its runner would."""
        script = re.search(f"name: {name}\n.*?run: (.*?)\n", (self.folder / WORKFLOW).read_text(), re.DOTALL)[1]
        variables["PATH"] = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"
        self.command(
            "env", *(f"{key}={value}" for key, value in variables.items()), "bash", "-ec", script, status=status
        )

    def run_workflow(self, failing_shards):
        shutil.rmtree(self.folder / "shards", ignore_errors=True)
        for shard in range(1, 5):
            self.step("Check this shard", int(shard in failing_shards), SHARD=f"{shard}/4")
            shutil.move(self.folder / "shard", self.folder / f"shards/shard-{shard}")
        self.step("Merge the shards", int(bool(failing_shards)))
        self.step("Show the summary", GITHUB_STEP_SUMMARY="shown.md")
        self.assertTrue((self.folder / "report/index.html").exists())

    def test_the_workflow_passes_and_then_reports_a_change(self):
        self.goldenhour("init", ".")
        self.goldenhour("approve", "scenes/street.json")
        self.run_workflow(failing_shards=())
        scene = self.folder / "scenes/street.json"
        scene.write_text(scene.read_text().replace('"weather": "fog"', '"weather": "fog:0.9"'))
        self.run_workflow(failing_shards=(3,))
        self.assertIn("street/fog", (self.folder / "shown.md").read_text())

    def test_the_workflow_runs_an_engine_and_shows_the_causes(self):
        self.goldenhour("init", ".")
        engine = "goldenhour render {scene} --shot {shot} --size {size} --samples {samples} --without fog -o {out}"
        self.step("Check this shard", 1, SHARD="3/4", ENGINE=engine, OPTIONS="--size '160x90' --samples 4")
        self.goldenhour("merge", "shard", "--markdown", "summary.md", status=1)
        self.assertIn("no fog", (self.folder / "summary.md").read_text())

    def test_actionlint_accepts_the_workflow(self):
        if not shutil.which("actionlint"):
            self.skipTest("there is no actionlint, nor micromamba for .ci/run to fetch it with")
        self.goldenhour("init", ".")
        self.goldenhour("init", "game", "--engine", "three")
        self.command("actionlint", WORKFLOW, f"game/{WORKFLOW}")

    def test_an_unknown_engine_is_refused_before_anything_is_written(self):
        self.assertIn("three or babylon", self.goldenhour("init", "game", "--engine", "doom", status=2).stderr)
        self.assertFalse((self.folder / "game").exists())

    def test_a_file_that_is_there_is_kept(self):
        self.goldenhour("init", "my game/é/")
        scene = self.folder / "my game/é/scenes/street.json"
        scene.write_text("mine")
        (self.folder / "my game/é" / WORKFLOW).unlink()
        said = self.goldenhour("init", "my game/é").stdout
        self.assertIn("kept  my game/é/scenes/street.json\nwrote my game/é/.github", said)
        self.assertEqual(scene.read_text(), "mine")

    def test_a_folder_that_cannot_be_made_is_an_error(self):
        (self.folder / "file").touch()
        self.assertRegex(self.goldenhour("init", "file", status=2).stderr, "file/scenes/.*Not a directory")
        self.assertIn("empty", self.goldenhour("init", "", status=2).stderr)
