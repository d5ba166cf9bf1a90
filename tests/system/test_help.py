"""The help and the manual agree with the program."""
import re
import shlex

from common import ROOT, FolderTest


class Help(FolderTest):
    def test_every_command_has_an_example_and_its_options_are_in_the_manual(self):
        self.assertRegex(self.goldenhour("--version").stdout, r"^goldenhour \d+\.\d+\.\d+ ")
        manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
        for command in re.findall(r"^  ([a-z]\S*)", self.goldenhour("--help").stdout, re.MULTILINE):
            with self.subTest(command):
                said = self.goldenhour(command, "--help").stdout
                words = shlex.split(re.search("Example: goldenhour (.*)", said)[1])
                self.assertGreater(len(words), 1)
                # Options are read in order, so a wrong one is refused before --help is reached.
                self.goldenhour(*words, "--help")
                self.assertTrue(f"`{command} " in (ROOT / "docs/commands.md").read_text())
                options = re.findall(r"^  (--[a-z-]+)", said, re.MULTILINE)
                self.assertEqual([name for name in options if not re.search(f"{name}(?![a-z-])", manual)], [])
