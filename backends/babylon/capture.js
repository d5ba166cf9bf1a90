#!/usr/bin/env node
// Draws exports with stock Babylon.js.
import {fileURLToPath} from "node:url";

import {capture} from "../browser/capture.js";

capture(fileURLToPath(new URL(".", import.meta.url)).slice(0, -1));
