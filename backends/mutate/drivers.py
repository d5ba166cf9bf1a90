"""The drivers that the back ends can run on, and programs that answer a line with a line."""
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path


class Failure(Exception):
    """Ends the run with a message and exit status 2."""


@dataclass(frozen=True)
class Driver:
    name: str
    api: str
    settings: dict[str, str]
    multisamples: bool = True

    def environment(self) -> dict[str, str]:
        return {**os.environ, **self.settings}

    def is_installed(self, build: Path) -> bool:
        manifest = self.settings.get("VK_ICD_FILENAMES", "/")
        return (build / f"goldenhour-{self.api}").exists() and Path(manifest).exists()


def mesa(name: str, multisamples: bool) -> Driver:
    return Driver(name, "gl", {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": name}, multisamples)


def vulkan(name: str, manifest: str) -> Driver:
    return Driver(name, "vk", {"VK_ICD_FILENAMES": manifest})


SOFTWARE = [
    mesa("llvmpipe", True),
    mesa("softpipe", False),
    vulkan("lavapipe", f"/usr/share/vulkan/icd.d/lvp_icd.{os.uname().machine}.json"),
    vulkan("swiftshader", "/usr/lib/chromium/vk_swiftshader_icd.json"),
]
# The last two are whatever the system chooses, such as a real GPU.
DRIVERS = {driver.name: driver for driver in [*SOFTWARE, Driver("gl", "gl", {}), Driver("vk", "vk", {})]}


def output(*words: object, environment: dict[str, str] | None = None, allowed: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, env=environment)
    if done.returncode not in allowed:
        raise Failure(done.stderr.strip() or f"{words[0]} exited with {done.returncode}")
    return done.stdout


class Server:
    """Loading a scene and compiling shaders take longer than drawing, so one process draws many images."""

    def __init__(self, *words: object, environment: dict[str, str] | None = None) -> None:
        self.name = words[0]
        self.words, self.environment = [str(word) for word in words], environment
        self.process = self.start()

    def start(self) -> "subprocess.Popen[str]":
        pipe = subprocess.PIPE
        return subprocess.Popen(self.words, stdin=pipe, stdout=pipe, text=True, env=self.environment)

    def resident_bytes(self) -> int:
        status = Path(f"/proc/{self.process.pid}/statm")
        return int(status.read_text().split()[1]) * os.sysconf("SC_PAGESIZE") if status.exists() else 0

    def ask(self, line: str) -> str:
        # Mesa 22's lavapipe can leak with every draw call.
        if self.resident_bytes() > 1 << 30:
            self.close()
            self.process = self.start()
        assert self.process.stdin and self.process.stdout
        print(line, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            raise Failure(f"{self.name} exited with {self.process.wait()} at: {line}")
        return answer

    def close(self) -> None:
        self.process.communicate()
