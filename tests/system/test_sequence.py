"""An animated PNG, as another decoder sees it."""
import base64

from browser import Browser
from common import ROOT, FolderTest

DECODE = """(async () => {
  const decoder = new ImageDecoder({type: "image/png", data: Uint8Array.from(atob("%s"), (c) => c.charCodeAt(0))});
  await decoder.tracks.ready;
  await decoder.completed;
  const track = decoder.tracks.selectedTrack, frames = [];
  for (let frameIndex = 0; frameIndex < track.frameCount; frameIndex++) {
    const {image} = await decoder.decode({frameIndex});
    const context = new OffscreenCanvas(64, 36).getContext("2d");
    context.drawImage(image, 0, 0);
    frames.push([image.duration, [...context.getImageData(0, 0, 64, 36).data]]);
  }
  return [String(track.repetitionCount), frames];
})()"""


class Sequence(FolderTest):
    def test_chromium_plays_the_same_frames_as_the_numbered_files(self):
        render = ("render", ROOT / "scenes/highlands.json", "--shot", "storm", "--size", "64x36", "--hours", 24)
        for output in ("day.png", "%d.png"):
            self.goldenhour(*render, "--frames", 4, "--fps", 12.5, "-o", output)
        self.command("pngcheck", "day.png")
        browser = Browser()
        self.addCleanup(browser.close)
        browser.open((self.folder / "day.png").as_uri())
        loops, frames = browser.value(DECODE % base64.b64encode((self.folder / "day.png").read_bytes()).decode())
        self.assertEqual((loops, [microseconds for microseconds, _ in frames]), ("Infinity", [80000] * 4))
        for index, (_, pixels) in enumerate(frames):
            self.command("convert", f"{index}.png", "-depth", 8, "rgba:frame")
            self.assertEqual(bytes(pixels), (self.folder / "frame").read_bytes())
        self.assertEqual(len({bytes(pixels) for _, pixels in frames}), 4)
