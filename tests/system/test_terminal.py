"""What the program writes only to a terminal."""
import os
import pty
import subprocess

from common import PROGRAM, FolderTest, write_png


class Terminal(FolderTest):
    def test_a_name_in_the_progress_bar_cannot_command_the_terminal(self) -> None:
        for name in ("a.png", "b\x1b[31m.png"):
            write_png(self.folder / name, [[(0, 0, 0, 255)]])
        terminal, far_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.addCleanup(os.close, far_end)
        env = os.environ | {"TERM": "xterm"}
        subprocess.run(
            [PROGRAM, "diff", ".", "."], cwd=self.folder, stdout=far_end, stderr=far_end, env=env, check=True
        )
        seen = b""
        while b"compared" not in seen:
            seen += os.read(terminal, 4096)
        self.assertIn("1/2 b\ufffd[31m.png", seen.decode())
