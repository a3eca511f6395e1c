import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { pick } from "es-toolkit";
import type { Document } from "@/bench/gate/subjects/read-subject";
import type { Call, Subject } from "@/bench/gate/subjects/subject";
import { SEEDS, type World } from "@/bench/gate/world/in-world";
import { connectionNames } from "@/lib/skills/steps/actions";
import { normalise } from "./normalise";

export type Observation = { outcome: string; answer: string; effects: string };

const PROBE = "bench_probe";
const PROBE_CODE = `
export async function run({ query, key, value }, ctx) {
  if (query) return { found: (await ctx.sql({ query, effect: "write" })).rows };
  if (value) await ctx.remember(key, value);
  return { found: [await ctx.recall(key)] };
}`;

function decode(base64: string): string {
  return Buffer.from(base64, "base64").toString();
}

/** Makes real calls, and sees what each answered and left behind. It uses nothing of the gate's. */
export class Observer {
  readonly #world: World;
  readonly #subject: Subject;
  readonly #connections: string[];
  readonly #database: string | undefined;
  readonly #makesArtifacts: boolean;
  #writesRows = false;

  constructor(world: World, subject: Subject, document: Document) {
    this.#world = world;
    this.#subject = subject;
    this.#connections = connectionNames(document);
    this.#database = this.#connections.find((name) => name in SEEDS);
    this.#makesArtifacts = JSON.stringify(document.files).includes("ctx.artifact");
  }

  async start(): Promise<void> {
    const capabilities = { connections: this.#database ? [this.#database] : [] };
    const files = { "main.ts": PROBE_CODE };
    await this.#world.publish({ name: PROBE, timeout_ms: 300_000, capabilities, files });
    if (!this.#database) return;
    // The first query seeds the database, which can outlast a subject's timeout.
    await this.#probe({ query: "SELECT 1" });
    const { effective } = await this.#world.must("GET", `/skills/${this.#subject.name}`);
    this.#writesRows = effective.effect !== "read";
  }

  /** Puts the world back as it was seeded. */
  async reset(): Promise<void> {
    if (this.#writesRows) await this.#probe({ query: "SELECT bench.reset()" });
    await this.#world.must("DELETE", "/outbox");
    this.#world.services.takeWrites();
  }

  /** Says whether the call succeeded. */
  async send(skill: string, call: Call): Promise<boolean> {
    return (await this.#world.call(skill, call.input, await this.#prepare(call))).status === "succeeded";
  }

  async observe(skill: string, call: Call): Promise<Observation> {
    const { memoryKey: key, random } = this.#subject;
    const conversation = await this.#prepare(call);
    const at = Date.now();
    const { call_id, status, output, error } = await this.#world.call(skill, call.input, conversation);
    const effects = await Promise.all([
      this.#world.services.takeWrites(),
      this.#writesRows ? this.#probe({ query: "SELECT bench.drain()" }) : [],
      key ? this.#probe({ key }, conversation) : [],
      this.#connections.includes("sample_mail") ? this.#takeEmails() : [],
      this.#connections.includes("sample_files") ? this.#files() : [],
      this.#makesArtifacts ? this.#artifacts(call_id) : [],
    ]);
    // Only a refusal is in the skill's own words. Other errors are in the server's.
    const answer = error?.kind === "business" ? error.message : output;
    return {
      outcome: error?.kind ?? status,
      ...normalise(answer, effects.flat(), { at, input: call.input, random }),
    };
  }

  /** Gives the call's conversation. */
  async #prepare({ files = {}, remembered }: Call): Promise<string | undefined> {
    const { filesRoot } = this.#world;
    for (const name of await readdir(filesRoot)) await rm(join(filesRoot, name), { recursive: true });
    for (const [path, text] of Object.entries(files)) {
      await mkdir(dirname(join(filesRoot, path)), { recursive: true });
      await writeFile(join(filesRoot, path), text);
    }
    const key = this.#subject.memoryKey;
    const conversation = key && randomUUID();
    if (remembered) await this.#probe({ key, value: remembered }, conversation);
    return conversation;
  }

  async #probe(input: object, conversation?: string): Promise<unknown[]> {
    const { output, error } = await this.#world.call(PROBE, input, conversation);
    if (error) throw new Error(`The probe failed: ${error.message}`);
    return output.found;
  }

  async #takeEmails(): Promise<unknown[]> {
    const { must } = this.#world;
    const emails: unknown[] = [];
    for (const { id } of (await must("GET", "/outbox")).items) {
      const email = await must("GET", `/outbox/${id}`);
      const files: string[] = [];
      for (const index of email.attachments.keys())
        files.push(decode((await must("GET", `/outbox/${id}/attachments/${index}`)).base64));
      emails.push({
        ...pick(email, ["to", "cc", "reply_to", "subject", "text", "html", "attachments"]),
        files,
      });
    }
    if (emails.length > 0) await must("DELETE", "/outbox");
    return emails;
  }

  async #files(): Promise<unknown[]> {
    const { filesRoot } = this.#world;
    const entries = await readdir(filesRoot, { recursive: true, withFileTypes: true });
    const paths = entries
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name));
    return Promise.all(paths.map(async (path) => [relative(filesRoot, path), await readFile(path, "utf8")]));
  }

  async #artifacts(callId: string): Promise<unknown[]> {
    const path = `/calls/${callId}/artifacts`;
    const artifacts: unknown[] = [];
    for (const { id, name, media_type } of (await this.#world.must("GET", path)).items)
      artifacts.push([name, media_type, decode((await this.#world.must("GET", `${path}/${id}`)).base64)]);
    return artifacts;
  }
}
