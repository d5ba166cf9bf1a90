"""Uses the installation under $INSTALLED, and nothing in the checkout. .ci/installs runs this."""
import os
import pty
import re
import select
import shlex
import subprocess
from pathlib import Path

from common import FolderTest

PREFIX = Path(os.environ["INSTALLED"])
SHARE = PREFIX / "share"
LIBRARIES = next(PREFIX.glob("lib/**/libgoldenhour.a")).parent
AVENUE = SHARE / "goldenhour/scenes/avenue.json"
os.environ["PATH"] = f"{PREFIX / 'bin'}:{os.environ['PATH']}"
os.environ["PKG_CONFIG_PATH"] = str(LIBRARIES / "pkgconfig")
os.environ["LD_LIBRARY_PATH"] = str(LIBRARIES)


class Use(FolderTest):
    def build(self, compiler, example, static=False):
        # The package is unpacked away from the prefix that it names.
        moved = ["--define-variable=prefix=" + str(PREFIX)] if PREFIX.name == "usr" else []
        asked = self.command("pkg-config", *moved, *["--static"] * static, "--cflags", "--libs", "goldenhour")
        flags = shlex.split(asked.stdout.replace("-lgoldenhour", "-l:libgoldenhour.a") if static else asked.stdout)
        self.command(*compiler, "-Wall", "-Wextra", "-Werror", SHARE / "doc/goldenhour/examples" / example, *flags)
        self.assertEqual("[libgoldenhour.so.0]" in self.command("readelf", "-d", "a.out").stdout, not static)

    def test_a_new_project_passes_until_its_scene_changes(self):
        self.command("goldenhour", "init", ".")
        scene = self.folder / "scenes/street.json"
        self.command("goldenhour", "approve", scene)
        self.command("goldenhour", "check", scene)
        scene.write_text(scene.read_text().replace('"lamp": {}', '"order": 0', 1))
        self.command("goldenhour", "check", scene, status=1)

    def test_the_c_example_judges_a_framebuffer(self):
        self.build(["cc", "-std=c11"], "framebuffer_test.c")
        said = self.command("./a.out", AVENUE, "fog").stdout
        self.assertRegex(said, "(?ms)^passed the engine:.*^failed the engine without fog:")

    def test_the_cpp_example_judges_a_screenshot(self):
        self.build(["c++", "-std=c++17", "-Wpedantic"], "judge_screenshot.cpp")
        self.command("goldenhour", "init", ".")
        self.command("goldenhour", "render", "scenes/street.json", "--shot", "dusk", "-o", "dusk.png")
        self.command("./a.out", "scenes/street.json", "dusk", "dusk.png")
        self.command("./a.out", "scenes/street.json", "morning", "dusk.png", status=1)
        self.assertIn("none.png", self.command("./a.out", "scenes/street.json", "dusk", "none.png", status=2).stderr)

    def test_a_program_links_statically(self):
        self.build(["cc", "-std=c11"], "teleport.c", static=True)
        self.assertIn("captured b.png", self.command("./a.out", AVENUE, AVENUE, "a.png", "b.png").stdout)

    def test_a_cmake_project_finds_the_package(self):
        examples = SHARE / "doc/goldenhour/examples"
        self.command("cmake", "-S", examples, "-B", "built", f"-DCMAKE_PREFIX_PATH={PREFIX}")
        self.command("cmake", "--build", "built")
        self.assertIn("[libgoldenhour.so.0]", self.command("readelf", "-d", "built/framebuffer_test").stdout)
        self.assertNotIn("libgoldenhour", self.command("readelf", "-d", "built/teleport").stdout)
        tested = self.command("env", "-u", "LD_LIBRARY_PATH", "ctest", "--test-dir", "built", "--output-on-failure")
        self.assertIn("0 tests failed out of 2", tested.stdout)


class Files(FolderTest):
    def commands(self):
        return re.findall(r"^  ([a-z]\S*)", self.command("goldenhour", "--help").stdout, re.MULTILINE)

    def test_the_shared_library_exports_what_the_headers_declare(self):
        (self.folder / "all.c").write_text("".join(f'#include "{h}"\n' for h in PREFIX.glob("include/goldenhour/*")))
        self.command("gcc", "-c", f"-I{PREFIX}/include", "-aux-info", "declared", "all.c")
        declared = set(re.findall(r"extern [^(]*\b(gh_\w+) \(", (self.folder / "declared").read_text()))
        exported = self.command("nm", "-D", "--defined-only", "-j", LIBRARIES / "libgoldenhour.so").stdout.split()
        self.assertIn("gh_render", declared)
        self.assertEqual(set(exported) - {"GOLDENHOUR_0"}, {f"{name}@@GOLDENHOUR_0" for name in declared})

    def test_the_man_page_has_every_command_and_option(self):
        source = shlex.quote(str(next(SHARE.glob("man/man1/goldenhour.1*"))))
        page = self.command("sh", "-c", f"gzip -cdf {source} | groff -man -ww -Tascii -P-cbou -rLL=300n")
        self.assertEqual(page.stderr, "")
        for command in self.commands():
            for line in self.command("goldenhour", command, "--help").stdout.splitlines():
                self.assertIn(" ".join(line.removeprefix("Usage: ").split()), " ".join(page.stdout.split()))

    def test_the_manual_s_links_lead_to_files(self):
        pages = list((SHARE / "doc/goldenhour").rglob("*.md"))
        self.assertGreater(len(pages), 10)
        for page in pages:
            for path in re.findall(r"\]\(([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / path).exists(), f"{page.name}: {path}")

    def test_the_copyright_file_has_the_whole_licence(self):
        _, holder, terms = (SHARE / "doc/goldenhour/LICENSE").read_text().split("\n\n", 2)
        stanza = (SHARE / "doc/goldenhour/copyright").read_text().split("\n\n")[1]
        fields, text = stanza.split("License: Expat\n")
        self.assertEqual(fields, f"Files: *\nCopyright: {holder.removeprefix('Copyright (c) ')}\n")
        self.assertEqual(re.sub(r"(?m)^ (\.$)?", "", text), terms)

    def test_fish_completes(self):
        def offers(line):
            script = f"source $argv[1]; complete -C '{line}'"
            done = self.command(
                "fish", "--no-config", "-c", script, SHARE / "fish/vendor_completions.d/goldenhour.fish"
            )
            return [offer.split("\t")[0] for offer in done.stdout.splitlines()]

        self.assertEqual(set(offers("goldenhour ")), set(self.commands()))
        self.assertEqual(offers("goldenhour render --wea"), ["--weather"])

    def typed(self, shell, setup, keys):
        """What the line has become after these keys, in a real interactive shell."""
        terminal, far_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        environment = os.environ | {"HOME": str(self.folder), "TERM": "xterm"}
        streams = dict(stdin=far_end, stdout=far_end, stderr=far_end)
        with subprocess.Popen(shell, cwd=self.folder, env=environment, start_new_session=True, **streams) as process:
            os.close(far_end)
            seen = b""
            try:
                for text, awaited in (
                    (f"{setup}; echo READY$?\n", rb"READY0"),
                    (f"{keys}\x01echo LINE$? \n", rb"LINE0 (.*)\r"),
                ):
                    os.write(terminal, text.encode())
                    while not (found := re.search(awaited, seen)):
                        self.assertTrue(select.select([terminal], [], [], 60)[0], seen)
                        seen += os.read(terminal, 4096)
            finally:
                process.kill()
        return found[1].decode()

    def test_bash_completes(self):
        (self.folder / "street.json").touch()
        setup = f"source '{SHARE}/bash-completion/completions/goldenhour'"
        line = self.typed(["bash", "--norc", "-i"], setup, "goldenhour di\tstr\t--tol\tg\t")
        self.assertEqual(line, "goldenhour diff street.json --tolerance gpu")

    def test_zsh_completes(self):
        (self.folder / "street.json").touch()
        setup = f"bindkey -e; fpath+=('{next(SHARE.glob('zsh/*'))}'); autoload compinit; compinit -u -D"
        line = self.typed(["zsh", "-f", "-i"], setup, "goldenhour di\tstr\t--tol\t")
        self.assertEqual(line, "goldenhour diff street.json --tolerance")
