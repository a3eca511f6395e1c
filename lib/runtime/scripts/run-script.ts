import { isUtf8 } from "node:buffer";
import { Failure } from "@/lib/platform/failure";
import type { Json, JsonObject } from "@/lib/platform/json";
import { someOf } from "@/lib/platform/some-of";
import type { ProcessLimits } from "@/lib/processes/limits";
import { overLimit, type Program } from "@/lib/processes/program";
import type { Site } from "@/lib/runtime/frame";
import { laneOf } from "@/lib/runtime/python/python-runner";
import { Outbox } from "@/lib/runtime/sandbox/thread/outbox";
import type { codeHost } from "@/lib/runtime/steps/code-host";
import type { SkillDefinition } from "@/lib/skills/document";
import { matchScript, runnableScripts } from "@/lib/skills/scripts/find-scripts";
import { SCRIPT_TOOL } from "@/lib/skills/scripts/script-call";
import { type GivenFile, gatherFolder } from "./input-files";
import { keepMadeFiles, readFolder } from "./made-files";
import { startScript, workingFolder } from "./start-script";

type Order = { path: string; args?: string[]; stdin?: string; folder?: string; files?: GivenFile[] };
type Ended = { code: number; stdout: Buffer; stderr: Buffer };

function requireScript(skill: SkillDefinition, written: string): string {
  const { name, capabilities } = skill;
  if (!capabilities.scripts) throw new Failure("denied", "script.switched_off", { name });
  const scripts = runnableScripts(skill);
  const path = matchScript(scripts, written);
  if (path) return path;
  throw new Failure("not_found", "script.not_found", {
    name,
    count: scripts.length,
    scripts: someOf(scripts),
  });
}

async function waitFor(program: Program, limits: ProcessLimits, signal: AbortSignal): Promise<Ended> {
  const stop = (): void => program.stop();
  signal.addEventListener("abort", stop);
  if (signal.aborted) stop();
  let left = limits.output * 2 ** 20;
  const read = async (stream: AsyncIterable<Buffer>): Promise<Buffer> => {
    const chunks: Buffer[] = [];
    for await (const chunk of stream) {
      left -= chunk.length;
      if (left < 0) throw overLimit("output", limits);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  };
  const [stdout, stderr, { code, failure }] = await Promise.all([
    read(program.stdout),
    read(program.stderr),
    program.ended,
  ]).finally(() => signal.removeEventListener("abort", stop));
  signal.throwIfAborted();
  if (failure) throw failure;
  return { code, stdout, stderr };
}

/** Runs one of a skill's scripts in a copy of its folder. An exit code other than 0 is an answer too. */
export async function runScript(
  site: Site,
  skill: SkillDefinition,
  input: JsonObject,
  { call, connections }: ReturnType<typeof codeHost>,
): Promise<Json> {
  const { run, signal } = site;
  const { frame } = run;
  const { catalogue, confinement, environments, python, relay } = frame.services;
  const { path: written, args = [], stdin = "", ...given } = input[SCRIPT_TOOL] as Order;
  const successor = catalogue.find(skill.name)?.stable?.successor;
  if (successor && !skill.capabilities.scripts)
    throw new Failure("not_found", "script.deprecated", { name: skill.name, successor });
  const path = requireScript(skill, written);
  if (args.some((each) => each.includes("\0")))
    throw new Failure("invalid_arguments", "script.nul_in_argument");
  const environment = await environments.for(skill, signal);

  return python.inTurn(laneOf(run), signal, async () => {
    const folder = await gatherFolder(frame, skill, given);
    const started = await relay.start();
    const box = await confinement.open();
    const outbox = new Outbox();
    const pass = relay.admit({ frame, call, connections, outbox });
    try {
      const program = await startScript(box, {
        skill,
        path,
        args,
        folder,
        environment,
        relay: { ...started, env: pass.env },
      });
      program.stdin.end(stdin);
      const { code, stdout, stderr } = await waitFor(program, confinement.limits, signal);
      if (outbox.passedLimit) throw new Failure("limit", outbox.passedLimit);
      const cwd = workingFolder(box, skill);
      const after = await readFolder(cwd);
      const isText = isUtf8(stdout);
      if (!isText) after.set(after.has("stdout") ? `stdout.${after.size}` : "stdout", stdout);
      // The folder is another in each run, and a path within it is of use only as a relative one.
      const textOf = (bytes: Buffer): string =>
        bytes.toString().replaceAll(`${cwd}/`, "").replaceAll(cwd, ".").replaceAll(box.folder, "");
      frame.readOutside ||= folder.size > Object.keys(skill.files).length;
      return {
        exit_code: code,
        stdout: isText ? textOf(stdout) : "",
        stderr: textOf(stderr),
        ...(await keepMadeFiles(frame, {
          before: folder,
          after,
          own: skill.files,
          goesOn: Boolean(given.folder),
        })),
        // To the script, a refused request is only a lost connection.
        ...(pass.failure && { request_failed: pass.failure.message }),
      };
    } finally {
      await Promise.all([box.close(), pass.close()]);
    }
  });
}
