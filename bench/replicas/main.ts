// How long a change takes to reach three replicas on one Postgres. The target is a second, every time.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { percentile } from "@/bench/search/metrics";
import { printTable } from "@/bench/search/table";
import { type ApiAnswer, type Skillyard, startSkillyard } from "@/e2e/support/start-skillyard";
import { runProgram } from "@/tooling/run-program";
import { startPostgres } from "@/tooling/start-postgres";

const ROUNDS = 20;
const TARGET_MS = 1_000;
const ASK_EVERY_MS = 10;

if (!(await runProgram("tsx", ["scripts/build.ts", "--no-console"]))) process.exit(1);

const postgres = await startPostgres({ durable: true });
const env = { DATABASE_URL: postgres.url, SKILLYARD_SECRET: randomBytes(32).toString("hex") };
const start = (): Promise<Skillyard> => startSkillyard({ env, console: false });
const replicas = await Promise.all([start(), start(), start()]);
const [{ api }] = replicas;

/** From sending the change until every replica answers a call in the new way. */
async function timeChange(
  change: () => Promise<ApiAnswer>,
  token: string,
  hasArrived: (answer: ApiAnswer) => boolean,
): Promise<number> {
  // Otherwise each change would fall at the same point between two polls.
  await sleep(Math.random() * 250);
  const began = performance.now();
  const { status, body } = await change();
  if (status >= 300) throw new Error(body.detail);
  await Promise.all(
    replicas.map(async (replica) => {
      while (!hasArrived(await replica.api("POST", "/skills/probe/call", { token, body: {} })))
        await sleep(ASK_EVERY_MS);
    }),
  );
  return performance.now() - began;
}

const times = {
  "An edit": [] as number[],
  "A disabled skill": [] as number[],
  "A revoked key": [] as number[],
};
try {
  for (let round = 1; round <= ROUNDS; round++) {
    const name = `agent_${round}`;
    const { key } = (await api("POST", "/agents", { body: { name } })).body;
    const [{ id }] = (await api("GET", `/agents/${name}`)).body.keys;
    const document = { description: "Tells its round.", result: round, allowed_agents: ["*"] };
    const edit = (): Promise<ApiAnswer> => api("PUT", "/skills/probe?channel=stable", { body: document });
    const turn = (state: string) => (): Promise<ApiAnswer> =>
      api("PUT", "/skills/probe/state", { body: { state } });
    const revoke = (): Promise<ApiAnswer> => api("DELETE", `/agents/${name}/keys/${id}`);

    times["An edit"].push(await timeChange(edit, key, ({ body }) => body.output === round));
    times["A disabled skill"].push(await timeChange(turn("disabled"), key, ({ status }) => status === 404));
    await timeChange(turn("active"), key, ({ status }) => status === 200);
    times["A revoked key"].push(await timeChange(revoke, key, ({ status }) => status === 401));
  }
} finally {
  await Promise.all(replicas.map(({ close }) => close()));
  postgres.stop();
}
printTable(
  `Until all three have it, over ${ROUNDS} rounds`,
  Object.entries(times).map(([Change, ms]) => ({
    Change,
    "Median ms": percentile(ms, 0.5).toFixed(0),
    "Slowest ms": Math.max(...ms).toFixed(0),
  })),
);
process.exitCode = Math.max(...Object.values(times).flat()) <= TARGET_MS ? 0 : 1;
