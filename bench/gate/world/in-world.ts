import { cp, mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type ApiAnswer, type ApiOptions, startSkillyard } from "@/e2e/support/start-skillyard";
import { root } from "@/tooling/build/locations";
import { emptyFolder } from "@/tooling/empty-folder";
import { type MockServices, startMockServices } from "./mock-services";

type Body = ApiAnswer["body"];

export type World = {
  /** Gives the body, and throws if the request is refused. */
  must(method: string, path: string, body?: unknown): Promise<Body>;
  /** Gives the version, or the reason why the document cannot go to this channel. */
  save(channel: "staging" | "stable", document: { name: string }): Promise<Saved>;
  publish(document: { name: string } & Record<string, unknown>): Promise<string>;
  /** An agent's live call. */
  call(skill: string, input: object, conversation?: string): Promise<Body>;
  upload(text: string): Promise<string>;
  services: MockServices;
  filesRoot: string;
};

export type Saved = { version: string } | { refusal: string };

export const SEEDS = { sample_db: "skills/_sample/seed.sql", shop_db: "bench/gate/world/shop.sql" };

async function connectionsTo(url: string, filesRoot: string): Promise<Record<string, object>> {
  const read = (path: string): Promise<string> => readFile(join(root, path), "utf8");
  const database = async (path: string): Promise<object> => {
    const seed = `${await read(path)}\n${await read("bench/gate/world/journal.sql")}`;
    return { type: "sql", embedded: true, read_only: false, seed };
  };
  const http = { type: "http", base_url: url };
  return {
    shop: http,
    searxng: http,
    open_meteo: http,
    open_meteo_geocoding: http,
    model: { type: "model", base_url: `${url}/model`, model: "scripted" },
    sample_db: await database(SEEDS.sample_db),
    shop_db: await database(SEEDS.shop_db),
    sample_mail: { type: "email", transport: "outbox", from: "assistant@shop.example" },
    sample_files: { type: "files", root: filesRoot, read_only: false },
  };
}

/** Runs `work` beside a server of its own, whose every connection ends on this machine. */
export async function inWorld<Result>(
  bundle: string | undefined,
  work: (world: World) => Promise<Result>,
): Promise<Result> {
  const closers: (() => Promise<unknown>)[] = [];
  try {
    const folder = await emptyFolder();
    closers.push(folder.remove);
    const [skillsDir, filesRoot] = [join(folder.path, "skills"), join(folder.path, "files")];
    await cp(join(root, "skills/_shared"), join(skillsDir, "_shared"), { recursive: true });
    await mkdir(filesRoot);
    const services = await startMockServices();
    closers.push(services.close);
    const env = { SKILLYARD_SKILLS_DIR: skillsDir };
    const { api, url, close } = await startSkillyard({ env, admin: false, console: false, bundle });
    closers.push(close);

    const send = async (method: string, path: string, options: ApiOptions): Promise<Body> => {
      const { status, body } = await api(method, path, options);
      if (status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(body)}`);
      return body;
    };
    const must: World["must"] = (method, path, body) => send(method, path, { body });
    for (const [name, settings] of Object.entries(await connectionsTo(services.url, filesRoot)))
      await must("PUT", `/connections/${name}`, settings);
    const { key } = await must("POST", "/agents", { name: "bench", confirms_for_itself: true });

    return await work({
      must,
      services,
      filesRoot,
      async save(channel, document) {
        const path = `/skills/${document.name}?channel=${channel}`;
        const { status, body } = await api("PUT", path, { body: document });
        if (status >= 300 && status !== 422) throw new Error(`PUT ${path}: ${JSON.stringify(body)}`);
        return status === 422 ? { refusal: body.detail } : { version: body.version };
      },
      async publish(document) {
        const fields = { description: "A tool of the bench.", allowed_agents: ["*"], ...document };
        return (await must("PUT", `/skills/${document.name}?channel=stable`, fields)).version;
      },
      call: (skill, input, conversation) =>
        send("POST", `/skills/${skill}/call`, {
          token: key,
          headers: conversation ? { "x-conversation-id": conversation } : {},
          body: { input },
        }),
      async upload(body) {
        const request = { method: "POST", headers: { authorization: `Bearer ${key}` }, body };
        return (await (await fetch(`${url}/api/v1/artifacts?filename=upload.txt`, request)).json()).id;
      },
    });
  } finally {
    for (const close of closers.reverse()) await close();
  }
}
