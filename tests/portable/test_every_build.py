"""The Windows and the WebAssembly build do what the native one does."""
import json
import os
import re
import shutil
import subprocess
import time

from builds import PortTest, all_builds, files_in, native, node, windows, without_times
from common import ROOT

SCENE = "scènes/la rue.json"


class GoldenSets(PortTest):
    def test_a_set_from_each_build_is_the_same_and_is_checked_by_the_others(self):
        self.write_scene(SCENE)
        self.write_scene(f"changed/{SCENE}", "#8be")
        for approver in all_builds():
            golden = f"images dorées/{approver.name}"
            self.on(approver, "approve", SCENE, "--golden", golden)
            self.assertEqual(files_in(self.folder / golden), files_in(self.folder / "images dorées/native"))
            self.assertIn("la rue/été à midi.png", files_in(self.folder / golden))
            for checker in set(all_builds()) - {approver}:
                self.assertIn("2 passed", self.on(checker, "check", SCENE, "--golden", golden).stdout)
                changed = self.on(checker, "check", f"changed/{SCENE}", "--golden", golden, status=1)
                self.assertIn("2 failed", changed.stdout)

    def test_approvals_at_the_same_time_lose_nothing(self):
        for name, builds in ("wine", [windows()] * 6), ("linux", [node(), node(), native()] * 2):
            for i in range(len(builds)):
                self.write_scene(f"s{i}.json")
            started = [
                subprocess.Popen(
                    [*build.words, "approve", f"s{i}.json", "--golden", name],
                    cwd=self.folder,
                    stdout=subprocess.DEVNULL,
                )
                for i, build in enumerate(builds)
            ]
            self.assertEqual([process.wait() for process in started], [0] * 6)
            self.assertIn("12 passed", self.goldenhour("check", "s?.json", "--golden", name).stdout)

    def test_node_waits_for_the_lock_of_a_native_program(self):
        self.write_scene(SCENE)
        (self.folder / "set").mkdir()
        holder = "touch held; sleep 1.5; test ! -e set/manifest.jsonl"
        with subprocess.Popen(["flock", "set/.lock", "sh", "-c", holder], cwd=self.folder) as process:
            while not (self.folder / "held").exists():
                time.sleep(0.01)
            self.on(node(), "approve", SCENE, "--golden", "set")
        self.assertEqual(process.returncode, 0)


class Commands(PortTest):
    maxDiff = 2000
    KERNELS = "../tests/scenes/every-kernel.json --shot one-sample"
    # The exit status, and the words.
    LINES = [
        (0, "init ."),
        (0, "info scenes/street.json --json"),
        (0, f"render {KERNELS} -o right.png"),
        (0, f"render {KERNELS} --without lamps --weather fog -o wrong.png"),
        (0, "render ../small.json --frames 2 --shot dawn -o moving.png"),
        (0, "render ../small.json --shot dawn -o small.jpg"),
        (0, "diff small.jpg ../saved.jpg"),
        (0, f"judge {KERNELS} right.png --json"),
        (1, f"judge {KERNELS} wrong.png --json -o judged.png"),
        (1, "diff right.png wrong.png --tolerance gpu --flip --json -o differences.png --junit a.xml --markdown a.md"),
        (0, f"export {KERNELS} --images depth,ids -o frame"),
        (0, "approve ../small.json"),
        (0, "check ../small.json --shard 1/1 --report shard"),
        (0, "merge shard --report report"),
        (0, "gallery ../small.json --size 32x18 --times 12:00 --weathers rain -o site"),
        (0, "state ../small.json --climate autumn --seed 5 --range minutes=0:600:50"),
        (0, "sky --date 2013-05-27T09:30:00Z --place 42,-76 --look 90,30"),
        (0, "calendar 2023-05-27T09:30:00Z"),
        (0, "import-dat ../everything.dat -o dereth"),
        (2, "render missing.json -o no.png"),
    ]

    def results_of(self, build):
        top, self.folder = self.folder, self.folder / build.name
        self.folder.mkdir()
        results = {}
        for status, line in self.LINES:
            done = self.on(build, *line.split(), status=status)
            results[line] = (done.stdout + done.stderr).replace(str(native().words[0]), "goldenhour").encode()
        results |= files_in(self.folder)
        self.folder = top
        # The gallery's commands are quoted for the shell of the system that wrote them.
        for name in "site/index.html", "site/index.md":
            results[name] = re.sub(rb"""&#3[49];|\\?["']""", b"", results[name])
        return {name: without_times(data) for name, data in results.items()}

    def test_each_prints_and_writes_the_same_bytes(self):
        for name in "scenes", "tests/scenes":
            shutil.copytree(ROOT / name, self.folder / name)
        shutil.copy(ROOT / "tests/fuzz/inputs/dat/everything.dat", self.folder)
        self.write_scene("small.json")
        self.goldenhour("render", "small.json", "--shot", "dawn", "-o", "saved.jpg")
        expected = self.results_of(native())
        for build in windows(), node():
            self.assert_same_files(self.results_of(build), expected, build.name)

    def test_that_leaves_out_only_bench_which_runs_too(self):
        listed = re.findall(r"^  ([a-z]\S*)", self.goldenhour("--help").stdout, re.MULTILINE)
        untried = set(listed) - {line.split()[0] for _, line in self.LINES}
        self.assertEqual(untried, {"bench"}, "add a line for each new command to LINES")
        self.write_scene("small.json")
        for build in all_builds():
            timed = json.loads(self.on(build, "bench", "small.json", "--frames", 2, "--threads", 5, "--json").stdout)
            self.assertEqual(timed["threads"], 5)
            self.assertNotEqual(timed["simd"], "scalar")

    def test_standard_output_keeps_every_byte(self):
        self.write_scene("small.json")
        for words in ["state", "small.json", "--time", "0.3", "--block"], ["--help"]:
            printed = {subprocess.check_output([*build.words, *words], cwd=self.folder) for build in all_builds()}
            self.assertEqual(len(printed), 1)

    def test_the_threads_follow_the_affinity(self):
        self.write_scene("small.json")
        first = min(os.sched_getaffinity(0))
        for build in native(), node():
            done = self.command("taskset", "-c", first, *build.words, "bench", "small.json", "--frames", 1, "--json")
            self.assertEqual(json.loads(done.stdout)["threads"], 1)


class Engines(PortTest):
    def result(self, build, command, *options, status=1):
        self.write_scene("a.json")
        words = ["check", "a.json", "--shot", "été à midi", "--output", "out put", "--json", "--run", command, *options]
        return json.loads(self.on(build, *words, status=status).stdout)["results"][0]

    def test_an_engine_draws_an_export_and_passes(self):
        for build in all_builds():
            program = "goldenhour" if build == windows() else build.words[0]
            self.result(build, f"'{program}' render {{export}} -o {{out}}", status=0)

    def test_arguments_arrive_as_they_were_written(self):
        words = ["", "a b", 'say "no"', "C:\\my dir\\", "\\\\server\\share", 'a\\"b', "%PATH% & $HOME", "*"]
        quoted = " ".join(f"'{word}'" for word in words)
        for build in all_builds():
            said = self.result(build, f"'{build.engine}' say {quoted} {{shot}} {{out}}")["details"]
            expected = [*words, "été à midi", "out put/actual/a/été à midi.png"]
            self.assertEqual(said[0], "output: " + "".join(f"[{word}]" for word in expected), build.name)

    def test_a_failure_a_crash_and_a_missing_engine_are_told_apart(self):
        for build in all_builds():
            failed = self.result(build, f"'{build.engine}' exit 7 {{out}}")
            self.assertEqual(failed["capture"], {"ending": "exited", "exit_status": 7})
            crashed = self.result(build, f"'{build.engine}' crash {{out}}")
            self.assertEqual(crashed["capture"], {"ending": "crashed", "signal": 4})
            missing = self.on(build, "check", "a.json", "--run", "no-such-engine {out}", status=2)
            self.assertIn("cannot run: No such file", missing.stderr)

    def test_a_time_out_ends_all_that_the_engine_started(self):
        for build in all_builds():
            beat = self.folder / build.name
            # A busy machine may need longer to start both processes.
            for seconds in 0.5, 2, 8:
                late = self.result(build, f"'{build.engine}' hang {build.name} {{out}}", "--timeout", seconds)
                self.assertEqual(late["capture"]["ending"], "timed_out")
                if beat.exists():
                    break
            time.sleep(0.1)
            last = beat.read_bytes()
            time.sleep(0.4)
            self.assertEqual(beat.read_bytes(), last, build.name)
