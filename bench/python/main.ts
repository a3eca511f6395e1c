// Python calls over HTTP beside starting Python, idle memory with many skills, and other skills under Python's load.
// It installs pandas, so it needs a package index.

import { startSkillyard } from "@/e2e/support/start-skillyard";
import { runProgram } from "@/tooling/run-program";
import { compareWithStart } from "./compare-with-start";
import { openLibrary } from "./library";
import { measureIdle } from "./measure-idle";
import { measureNeighbour } from "./measure-neighbour";

if (!(await runProgram("tsx", ["scripts/build.ts", "--no-console"]))) process.exit(1);

const skillyard = await startSkillyard({ console: false });
try {
  const library = await openLibrary(skillyard);
  const met = [
    await compareWithStart(library, "json", "len(json.dumps(params))", 1),
    await compareWithStart(library, "pandas", 'int(pandas.DataFrame({"n": [1, 2, 3]})["n"].sum())', 0.1),
    await measureIdle(library, skillyard.pid()),
    await measureNeighbour(library),
  ];
  process.exitCode = met.every(Boolean) ? 0 : 1;
} finally {
  await skillyard.close();
}
