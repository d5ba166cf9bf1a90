import {defineConfig} from "@playwright/test";

// Neither driver needs a GPU. DRIVER=llvmpipe chooses Mesa's, on Linux.
const DRIVERS = {
  swiftshader: {args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]},
  llvmpipe: {
    args: ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist"],
    env: {...process.env, EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1", GALLIUM_DRIVER: "llvmpipe"},
  },
};
const {DRIVER = "swiftshader", CHROMIUM, PORT = "8130"} = process.env;
if (!Object.hasOwn(DRIVERS, DRIVER)) throw new Error(`DRIVER is "${DRIVER}"; expected swiftshader or llvmpipe`);
const url = `http://127.0.0.1:${PORT}`;

export default defineConfig({
  timeout: 180000,
  reporter: process.env.CI ? [["list"], ["github"]] : "list",
  webServer: {command: `sirv --dev --quiet --host 127.0.0.1 --port ${PORT}`, url},
  use: {
    baseURL: url,
    viewport: {width: 320, height: 180},
    launchOptions: {executablePath: CHROMIUM, ...DRIVERS[DRIVER]},
  },
});
