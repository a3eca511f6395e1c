// Formats and lints TypeScript and Python, and mends what can be mended.
import { runProgram } from "@/tooling/run-program";
import { checkPython } from "./testing/check-python";
import { ensurePython } from "./testing/ensure-python";

const isClean = await runProgram("biome", ["check", "--write", ...process.argv.slice(2)]);
await ensurePython();
process.exitCode = (await checkPython({ mends: true })) && isClean ? 0 : 1;
