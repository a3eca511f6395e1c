// npm runs this before it packs, for a tarball or an install from Git. It also runs it after an install in a clone.
import { realpathSync } from "node:fs";
import { sep } from "node:path";
import { root } from "../tooling/build/locations.js";
import { runScript } from "./run-script.js";

const { npm_command: command, INIT_CWD: startedIn = root } = process.env;
const isInClone = `${realpathSync(startedIn)}${sep}`.startsWith(`${root}${sep}`);

// A clone builds when it starts, and `npm pack --json` needs standard output to itself.
if (command === "pack" || !isInClone) await runScript("build", [], process.stderr);
