import type { RolloutView } from "@/lib/releases/rollout-view";
import { eventually } from "./eventually";
import type { TestAgent, TestServer } from "./server";

type Document = { name: string } & Record<string, unknown>;

/** Drives one skill's rollout through the API. */
export function rolloutOf(server: TestServer, name: string) {
  const request = async (method: string, path: string, body?: unknown) => {
    const answer = await server.admin(method, `/skills/${name}${path}`, { body });
    if (answer.status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(answer.body)}`);
    return answer.body;
  };
  const read = (): Promise<RolloutView> => request("GET", "/rollout");
  return {
    read,
    request,
    stable: async (): Promise<string> => (await request("GET", "")).channels.stable,
    /** Stages a document, to be shadowed on every call with no minimum time. */
    stage: async (document: Omit<Document, "name">, terms: object = {}): Promise<RolloutView> => {
      await request("PUT", "?channel=staging", { description: "A skill under test.", ...document });
      return request("PUT", "/rollout", { mode: "shadow", share: 1, min_hours: 0, ...terms });
    },
    accept: (...keys: string[]): Promise<RolloutView> =>
      request("POST", "/rollout/rulings", { ruling: "accept", keys }),
    until: (holds: (rollout: RolloutView) => unknown): Promise<RolloutView> =>
      eventually(async () => {
        const rollout = await read();
        if (!holds(rollout)) throw new Error(`Still waiting: ${JSON.stringify(rollout)}`);
        return rollout;
      }),
    /** Live calls with the inputs `{ n: from }` and onward, a few at a time. */
    traffic: async (agent: TestAgent, count: number, from = 0) => {
      const answers = [];
      for (let start = 0; start < count; start += 10) {
        const numbers = Array.from(
          { length: Math.min(10, count - start) },
          (_, index) => from + start + index,
        );
        answers.push(...(await Promise.all(numbers.map((n) => agent.call(name, { n })))));
      }
      return answers;
    },
  };
}
