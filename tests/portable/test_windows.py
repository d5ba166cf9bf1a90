"""The zip, under Wine."""
import json
import re
import shutil

from builds import BUILD, WINE, PortTest, files_in, on_windows, unzipped, windows


class Paths(PortTest):
    def test_drive_letters_backslashes_and_wildcards_give_the_set_that_linux_does(self):
        self.write_scene("my scenes/é.json")
        self.write_scene("my scenes/b.json")
        here = on_windows(self.folder)
        self.on(windows(), "approve", f"{here}\\my scenes\\*.json", "--golden", f"{here}\\new\\set\\")
        self.goldenhour("approve", "my scenes/b.json", "my scenes/é.json", "--golden", "old/set")
        self.assertEqual(files_in(self.folder / "new/set"), files_in(self.folder / "old/set"))
        self.assertIn("2 passed", self.on(windows(), "check", ".\\my scenes\\é.json", "--golden", "old\\set").stdout)

    def test_a_set_may_be_on_another_drive_than_its_scene(self):
        self.write_scene("a.json")
        golden = BUILD / "windows/wine/drive_c/goldens"
        self.addCleanup(shutil.rmtree, golden, ignore_errors=True)
        self.on(windows(), "approve", "a.json", "--golden", "C:\\goldens")
        self.assertIn('"scene": "Z:/', (golden / "manifest.jsonl").read_text())
        self.on(windows(), "check", "a.json", "--golden", "c:/goldens")
        guarded = self.on(windows(), "render", "a.json", "--shot", "dawn", "-o", "C:\\goldens\\a\\dawn.png", status=2)
        self.assertIn("is a golden", guarded.stderr)

    def test_a_colon_in_a_name_is_refused_and_makes_no_hidden_stream(self):
        self.write_scene("a.json")
        self.on(windows(), "render", "a.json", "--shot", "dawn", "-o", "at 21:00.png", status=2)
        self.assertEqual(list(files_in(self.folder)), ["a.json"])

    def test_the_suggested_command_has_quotes_that_every_shell_there_takes(self):
        self.write_scene("my scenes/a.json")
        said = self.on(windows(), "check", "my scenes\\a.json", "--shot", "dawn", "--json", status=1).stdout
        self.assertRegex(json.loads(said)["results"][0]["approve"], r'^goldenhour approve "my scenes\\a.json" ')


class Engines(PortTest):
    def check(self, command, status):
        self.write_scene("a.json")
        return self.on(windows(), "check", "a.json", "--shot", "dawn", "--run", command, status=status)

    def test_backslashes_in_the_command_are_plain(self):
        said = self.check(f'"{windows().engine}.exe" say \\\\server\\share "C:\\a b\\\\" \\"x {{out}}', 1).stdout
        self.assertIn('[\\\\server\\share][C:\\a b\\]["x]', said)

    def test_a_batch_file_runs_but_is_given_nothing_that_cmd_would_act_on(self):
        (self.folder / "my engine.cmd").write_text("@goldenhour render %1 -o %2\n")
        self.check("'my engine' {export} {out} '& echo > pwned'", 0)
        self.assertFalse((self.folder / "pwned").exists())
        self.assertIn("is a batch file", self.check("'my engine' %PATH% {out}", 2).stderr)


class Library(PortTest):
    def test_the_headers_compile_after_windows_h(self):
        source = "#include <windows.h>\n#include <goldenhour/goldenhour.h>\nint main(void) { return !gh_version(); }\n"
        (self.folder / "a.c").write_text(source)
        strict = ["-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-DGH_SHARED", f"-I{unzipped()}/include", "a.c"]
        self.command("x86_64-w64-mingw32-gcc", *strict)
        self.command("clang", "--target=x86_64-w64-mingw32", "-xc++", *strict)
        # One of its macros could also remove a member's name, with no error.
        macros = self.command("x86_64-w64-mingw32-gcc", "-E", "-dM", "-include", "windows.h", "-xc", "/dev/null").stdout
        plain = set(re.findall(r"^#define (\w+)(?: |$)", macros, re.MULTILINE))
        self.assertLessEqual({"near", "far"}, plain)
        code = re.sub(r"(?s)/\*.*?\*/", "", "".join(h.read_text() for h in unzipped().glob("include/goldenhour/*")))
        self.assertEqual({word for word in re.findall(r"\b[a-z]\w*", code) if word in plain}, set())

    def test_the_dll_exports_the_public_functions_and_needs_only_the_system(self):
        linux = self.command("nm", "-Dj", "--defined-only", next(BUILD.glob("libgoldenhour.so.*"))).stdout
        facts = self.command("x86_64-w64-mingw32-objdump", "-p", *unzipped().glob("bin/*")).stdout
        self.assertEqual(
            sorted(re.findall(r"^\t\[ *\d+\] (\w+)$", facts, re.MULTILINE)), sorted(re.findall(r"gh_\w+", linux))
        )
        self.assertEqual(set(re.findall(r"DLL Name: (\S+)", facts)), {"KERNEL32.dll", "SHELL32.dll", "msvcrt.dll"})

    def test_a_cmake_project_builds_against_the_zip(self):
        shutil.copytree(unzipped() / "share/doc/goldenhour/examples", self.folder / "source")
        cross = ["-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc"]
        self.command("cmake", "-S", "source", "-B", "built", *cross, f"-DCMAKE_PREFIX_PATH={unzipped()}")
        self.command("cmake", "--build", "built")
        self.assertTrue((self.folder / "built/goldenhour.dll").exists())
        self.write_scene("a.json")
        said = self.command(WINE, "built/framebuffer_test.exe", "a.json", "dawn", status=None).stdout
        self.assertRegex(said, "^passed the engine:")
