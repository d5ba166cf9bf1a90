"""Under Wine and in Node.js, a sample that reaches every kernel has the native build's bits."""
import json
import shutil

from builds import BUILD, Build, PortTest, files_in, native, node, windows, without_times
from common import ROOT

SMALL = "--size 161x90"
SHADED = "../tests/scenes/every-kernel.json ../tests/scenes/every-shadow.json"
# The exit status, and the words. 16 bits show what 8 would round away. The oracle and the comparisons draw no picture
# of their own, so their figures and their maps of differences are held against the native ones.
SAMPLE = [
    (0, "render ../tests/scenes/every-*.json --depth 16 -o deep"),
    (0, "render ../tests/scenes/every-*.json -o drawn"),
    (0, "check ../tests/scenes/every-*.json --against drawn --json"),
    (1, f"check {SHADED} --against drawn --profile ../settings.json --no-diagnosis --json -o stock"),
    (0, f"render ../scenes/avenue.json --shot lightning {SMALL} --depth 16 -o lightning.png"),
    (0, f"render ../scenes/highlands.json --shot mist {SMALL} --samples 1 --depth 16 -o mist.png"),
    (0, "render ../tests/scenes/every-kernel.json --shot four-samples --weather fog -o wrong.png"),
    (1, "judge ../tests/scenes/every-kernel.json wrong.png --shot four-samples --json -o judged.png"),
    (1, "diff drawn/every-kernel/four-samples.png wrong.png --tolerance gpu --flip --json -o differences.png"),
]


class Sample(PortTest):
    maxDiff = 2000

    def setUp(self):
        super().setUp()
        for name in "scenes", "tests/scenes":
            shutil.copytree(ROOT / name, self.folder / name)
        shutil.copy(ROOT / "tests/portable/settings.json", self.folder)

    def results_of(self, build, simd, threads):
        top, self.folder = self.folder, self.folder / f"{build.name}-{simd}"
        self.folder.mkdir()
        results = {}
        for status, line in SAMPLE:
            done = self.on(build, *line.split(), "--simd", simd, "--threads", threads, status=status)
            results[line] = without_times(done.stdout.encode())
        results |= files_in(self.folder)
        self.folder = top
        return results

    def test_each_build_has_the_native_bits(self):
        expected = self.results_of(native(), "auto", 2)
        for build in windows(), node():
            self.assert_same_files(self.results_of(build, "auto", 3), expected, build.name)

    def test_it_reaches_every_kernel(self):
        objects = BUILD / "coverage/obj"
        for old in objects.rglob("*.gcda"):
            old.unlink()
        self.results_of(Build("counted", (BUILD / "coverage/goldenhour",), ""), "scalar", 2)
        kernels = self.command("git", "-C", ROOT, "ls-files", "*/kernel/*.c").stdout.split()
        self.assertGreater(len(kernels), 30)
        missed = []
        for kernel in kernels:
            counts = self.command("gcov", "--json-format", "--stdout", objects / f"{kernel[:-2]}.scalar.o").stdout
            own = [file for file in json.loads(counts)["files"] if file["file"].endswith(kernel)]
            if not any(function["execution_count"] for file in own for function in file["functions"]):
                missed.append(kernel)
        self.assertEqual(missed, [], "add a tests/scenes/every-NAME.json that uses these, or a line to SAMPLE")
