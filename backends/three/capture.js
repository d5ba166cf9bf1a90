#!/usr/bin/env node
// Draws exports with stock three.js.
import {fileURLToPath} from "node:url";

import {capture} from "../browser/capture.js";

import {faults} from "./faults.js";

capture(fileURLToPath(new URL(".", import.meta.url)).slice(0, -1), Object.keys(faults));
