import { symlink } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { Failure } from "@/lib/platform/failure";
import { pythonFile } from "@/lib/platform/paths";
import type { Confinement } from "@/lib/processes/confinement";
import { findPip } from "./find-pip";
import { PACKAGE_LIMITS } from "./limits";
import type { Pin } from "./lock-format";
import { pipFailure } from "./pip-failure";
import type { Step } from "./work";

export type Order =
  | { job: "resolve"; requirements: string[]; constraints: string[]; preferred: string[] }
  | { job: "install"; lock: string };

export type PipRun = {
  confinement: Confinement;
  mirror: string | undefined;
  /** Its Python runs pip. An install writes to it. */
  environment: { folder: string; python: string };
  onStep: (step: Step) => void;
};

const answerSchema = z.union([
  z.object({ fault: z.string(), text: z.string() }),
  z.object({
    pins: z.array(
      z.object({ name: z.string(), version: z.string(), marker: z.string(), hashes: z.array(z.string()) }),
    ),
  }),
]);

const KEPT_OUTPUT = 20_000;
/** pip holds each wheel twice for a while. */
const LIMITS = { memory: 1_024, disk: 2 * PACKAGE_LIMITS.megabytes };

function stepIn(line: string, { job }: Order): Step | undefined {
  if (line.startsWith("Installing collected")) return { stage: "installing" };
  const name = /^Collecting ([\w.-]+)/.exec(line)?.[1];
  return name ? { stage: job === "resolve" ? "resolving" : "downloading", package: name } : undefined;
}

/** Has pip carry out one order in a box. Gives the pins that resolving chose. */
export async function runPip(
  { confinement, mirror, environment, onStep }: PipRun,
  order: Order,
): Promise<Pin[]> {
  const python = await confinement.python();
  const pip = await findPip(python.path, mirror);
  const box = await confinement.open();
  let timer: NodeJS.Timeout | undefined;
  try {
    const isWheel = pip.path.endsWith(".whl");
    // So that it sees none of the packages that are installed beside it.
    if (!isWheel) await symlink(pip.path, join(box.files, "pip"));
    const program = box.start({
      command: [environment.python, "-I", "-B", "-u", pythonFile("run_pip.py")],
      env: pip.env,
      read: [...pip.read, pythonFile("."), environment.folder],
      write: order.job === "install" ? [environment.folder] : [],
      network: "direct",
      limits: LIMITS,
    });
    let isLate = false;
    timer = setTimeout(() => {
      isLate = true;
      program.stop();
    }, PACKAGE_LIMITS.minutes * 60_000);
    program.stdin.end(
      JSON.stringify({ ...order, pip: isWheel ? pip.path : box.files, limits: PACKAGE_LIMITS }),
    );

    let output = "";
    const lines = createInterface(program.stderr).on("line", (line) => {
      output = `${output}${line}\n`.slice(-KEPT_OUTPUT);
      const step = stepIn(line, order);
      if (step) onStep(step);
    });
    const isRead = new Promise((resolve) => lines.once("close", resolve).once("error", resolve));
    const printed = text(program.stdout).catch(() => "");
    const { code, failure } = await program.ended;
    if (isLate) throw new Failure("timeout", "packages.too_slow", { ...PACKAGE_LIMITS, transient: true });
    if (failure || code > 128)
      throw new Failure(failure?.kind ?? "internal", "packages.stopped", {
        why: failure ?? "",
        transient: !failure,
      });
    await isRead;
    const answer = code === 0 ? answerSchema.parse(JSON.parse(await printed)) : { fault: "pip", text: "" };
    if ("pins" in answer) return answer.pins;
    throw pipFailure(answer, output, python.version, pip.secrets);
  } finally {
    clearTimeout(timer);
    await box.close();
  }
}
