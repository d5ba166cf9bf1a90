// goldenhour/save: writes an adapter's capture as files. It runs in Node.js.
import {mkdir, writeFile} from "node:fs/promises";
import path from "node:path";

import type {Capture} from "./adapters/capture.js";

function checkName(name: string): void {
  if (!/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]*$/u.test(name))
    throw new Error(`goldenhour: ${JSON.stringify(name)} is no name for a file; expected letters, digits, "-" and "_"`);
}

/**
 * Writes frames/NAME.frame.json and shots/NAME.png, the same from before post-processing in raw/, and the meshes and
 * textures in assets/. Captures in one folder share those.
 */
export async function saveCapture({shipped, raw, assets}: Capture, folder: string, name: string): Promise<void> {
  for (const each of [name, ...Object.keys(assets)]) checkName(each);
  async function write(subfolder: string, file: string, content: string, encoding: "utf8"|"base64"): Promise<void> {
    await mkdir(path.join(folder, subfolder), {recursive: true});
    await writeFile(path.join(folder, subfolder, file), content, encoding);
  }
  for (const [file, content] of Object.entries(assets)) await write("assets", file, content, "base64");
  for (const [view, frames, pictures] of [[shipped, "frames", "shots"], [raw, "raw", "raw"]] as const) {
    if (!view) continue;
    await write(frames, `${name}.frame.json`, JSON.stringify(view.frame), "utf8");
    await write(pictures, `${name}.png`, view.picture, "base64");
  }
}
