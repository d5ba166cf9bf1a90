"""approve under real kills and real write errors, at every step; and its manifest under a real merge."""
import itertools
import json
import shutil

from common import PROGRAM, FolderTest


def scene(**colors):
    keyframes = [{"begin": i / 8, "fog": {"color": color}} for i, color in enumerate(colors.values())]
    shots = [{"name": name, "time": i / 8} for i, name in enumerate(colors)]
    return json.dumps(
        {
            "size": [8, 8],
            "sky": {"keyframes": keyframes},
            "shots": shots,
            "cameras": {"c": {"position": [0, 0, 0], "look_at": [0, 1, 0]}},
        }
    )


OLD, NEW = scene(a="#100", b="#200", c="#300"), scene(a="#111", b="#222", d="#444")


class Faults(FolderTest):
    def approve(self, text, *options):
        (self.folder / "s.json").write_text(text)
        self.goldenhour("approve", "s.json", *options)

    def matches(self, text):
        (self.folder / "s.json").write_text(text)
        return self.goldenhour("check", "s.json", "--golden", "g", status=None).returncode == 0

    def outcomes(self, call, fault):
        """For a fault at each such call in turn: approve's exit status, and whether the old set remained."""
        self.approve(OLD, "--golden", "original")
        for step in itertools.count(1):
            shutil.rmtree(self.folder / "g", ignore_errors=True)
            shutil.copytree(self.folder / "original", self.folder / "g")
            (self.folder / "s.json").write_text(NEW)
            done = self.command(
                "strace",
                "-e",
                f"trace={call}",
                "-e",
                f"inject={call}:{fault}:when={step}",
                "-o",
                "trace",
                PROGRAM,
                "approve",
                "s.json",
                "--golden",
                "g",
                "--prune",
                status=None,
            )
            if done.returncode == 0:
                return
            is_old = self.matches(OLD)
            self.assertNotEqual(is_old, self.matches(NEW), f"neither set is whole after {call} {step}")
            yield done.returncode, is_old
            self.approve(NEW, "--golden", "g", "--prune")
            self.assertTrue(self.matches(NEW))
            self.assertEqual(
                sorted(p.name for p in (self.folder / "g").rglob("*")),
                ["a.png", "b.png", "d.png", "manifest.jsonl", "s"],
            )

    def test_a_kill_leaves_the_old_set_or_the_new(self):
        for call in ("write", "/^rename"):
            self.assertEqual(set(self.outcomes(call, "signal=KILL")), {(-9, True), (-9, False)})

    def test_a_full_disk_leaves_the_old_set(self):
        self.assertEqual(list(self.outcomes("fsync", "error=ENOSPC")), [(2, True)] * 4)
        self.assertEqual(list(self.outcomes("write", "error=ENOSPC"))[:4], [(2, True)] * 4)

    def test_changes_to_neighbouring_goldens_merge_cleanly(self):
        self.approve(scene(a="#100", b="#200"), "--golden", "base", "--hash-only")
        self.approve(scene(a="#111", b="#200"), "--golden", "g", "--hash-only")
        self.approve(scene(a="#100", b="#222"), "--golden", "theirs", "--hash-only")
        self.command("git", "merge-file", "g/manifest.jsonl", "base/manifest.jsonl", "theirs/manifest.jsonl")
        self.assertTrue(self.matches(scene(a="#111", b="#222")))
