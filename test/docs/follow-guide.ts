import { spawn } from "node:child_process";
import { mkdir, readdir, readFile, symlink, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import MarkdownIt from "markdown-it";
import { ADMIN } from "@/e2e/support/start-skillyard";
import { testEnvironment } from "@/test/platform";
import { ADMIN_TOKEN } from "@/test/server";
import { spawnServer } from "@/test/server-process";
import { root } from "@/tooling/build/locations";
import { emptyFolder } from "@/tooling/empty-folder";
import { freePort } from "@/tooling/free-port";

const GUIDE = join(root, "docs", "guide");
const END = "The block has ended.";
const MAKE_TOKEN = `SKILLYARD_ADMIN_TOKEN=$(curl -sS "$SKILLYARD_URL/api/v1/tokens" \\
  -H "Authorization: Bearer ${ADMIN_TOKEN}" -d '{"name": "guide", "role": "admin"}' | jq -r .token)`;

export const GUIDE_PAGES = (await readdir(GUIDE)).sort(
  (a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10),
);

/** A block of commands with what it printed, and the block after it, if that shows its output. */
type Ran = { commands: string; printed: string; shown?: { language: string; content: string } };

/**
 * A reader at a terminal, who types each `sh` block of the guide. What a reader must fill in, in an `sh setup`
 * block, comes from here: a server of its own, and a second database, which is Postgres if the tests have one.
 */
export async function followGuide(bundle: string, startFlags: string[] = []) {
  const [clone, trial, production] = [
    await emptyFolder(),
    await testEnvironment(""),
    await testEnvironment(),
  ];
  const [port, executorPort] = [await freePort(), await freePort()];
  const env = {
    ...trial.env,
    PORT: String(port),
    SKILLYARD_URL: `http://127.0.0.1:${port}`,
    SKILLYARD_SKILLS_DIR: join(root, "skills"),
    SKILLYARD_ADMIN_TOKEN: ADMIN_TOKEN,
    SKILLYARD_ADMIN_EMAIL: ADMIN.email,
    SKILLYARD_ADMIN_PASSWORD: ADMIN.password,
  };
  const bin = join(clone.path, "bin");
  await mkdir(bin);
  const command = `[ "$1" = start ] && set -- "$@" ${startFlags.join(" ")}\nexec "${process.execPath}" "${bundle}" "$@"`;
  await writeFile(join(bin, "skillyard"), `#!/bin/sh\n${command}`, { mode: 0o755 });
  await symlink(join(root, "docs"), join(clone.path, "docs"));
  await symlink(trial.env.SKILLYARD_DATA_DIR as string, join(clone.path, ".skillyard"));

  const server = spawnServer(join(bin, "skillyard"), ["start"], env);
  const { PATH, HOME, NODE_OPTIONS, SKILLYARD_BUILD_DIR } = process.env;
  const shell = spawn("bash", ["-eo", "pipefail"], {
    cwd: clone.path,
    env: { ...env, HOME, NODE_OPTIONS, SKILLYARD_BUILD_DIR, PATH: `${bin}${delimiter}${PATH}` } as never,
  });
  shell.stdin.write("trap 'kill $(jobs -p) || true; wait' EXIT\n");
  const ended = new Promise((resolve) => shell.on("exit", resolve));
  const lines = createInterface(shell.stdout)[Symbol.asyncIterator]();

  async function type(commands: string): Promise<string> {
    shell.stdin.write(`{\n${commands}\n} < /dev/null 2>&1\nprintf '\\n${END}\\n'\n`);
    const printed = [];
    for (let line = await lines.next(); line.value !== END; line = await lines.next()) {
      if (line.done) throw new Error(`This failed:\n${commands}\n${printed.join("\n")}`);
      printed.push(line.value);
    }
    return printed.join("\n");
  }

  const { DATABASE_URL: url, SKILLYARD_DATA_DIR: folder } = production.env;
  const nameSecondDatabase = url
    ? `export DATABASE_URL='${url}'`
    : `export SKILLYARD_DATA_DIR='${folder}/empty'`;

  return {
    url: env.SKILLYARD_URL,
    async follow(page: string): Promise<Ran[]> {
      await server.ready();
      const text = (await readFile(join(GUIDE, page), "utf8")).replaceAll("8000", String(executorPort));
      if (text.includes("Stop `npm start`")) await server.stop();
      const ran: Ran[] = [];
      for (const { info, content } of new MarkdownIt()
        .parse(text, {})
        // JavaScript is for the reader's own program: no command, and no output of one.
        .filter(({ type, info }) => type === "fence" && info !== "js")) {
        if (info === "sh") ran.push({ commands: content, printed: await type(content) });
        else if (info !== "sh setup") (ran.at(-1) as Ran).shown = { language: info, content };
        else await type(content.includes("DATABASE_URL") ? nameSecondDatabase : MAKE_TOKEN);
      }
      return ran;
    },
    async close(): Promise<void> {
      await server.stop();
      shell.kill();
      await ended;
      for (const cleanUp of [production.cleanUp, trial.cleanUp, clone.remove]) await cleanUp();
    },
  };
}
