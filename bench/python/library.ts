import type { Skillyard } from "@/e2e/support/start-skillyard";
import type { Json } from "@/lib/platform/json";

export type Library = {
  publish: (name: string, fields: object) => Promise<void>;
  /** A call that fails ends the benchmark. */
  call: (name: string) => Promise<Json>;
};

/** A skill that imports one module, and answers with an expression. */
export function pythonFields(module: string, answer: string, requirements?: string): object {
  const source = `import ${module}\n\ndef run(params, context):\n    return ${answer}\n`;
  return {
    entry: "main.py",
    files: { "main.py": source, ...(requirements && { "requirements.txt": requirements }) },
  };
}

export async function openLibrary({ api }: Skillyard): Promise<Library> {
  const { key } = (await api("POST", "/agents", { body: { name: "bench" } })).body;
  return {
    async publish(name, fields) {
      const document = { description: "A skill to measure.", allowed_agents: ["bench"], ...fields };
      const { status, body } = await api("PUT", `/skills/${name}?channel=stable`, { body: document });
      if (status >= 300) throw new Error(`${name} was not published: ${JSON.stringify(body)}`);
    },
    async call(name) {
      const { body } = await api("POST", `/skills/${name}/call`, { token: key, body: { input: {} } });
      if (body.status !== "succeeded") throw new Error(`${name} failed: ${JSON.stringify(body)}`);
      return body.output;
    },
  };
}

/** Milliseconds for each of `count` runs, one after another with no pause. */
export async function timeRuns(count: number, work: () => unknown): Promise<number[]> {
  const times: number[] = [];
  while (times.length < count) {
    const began = performance.now();
    await work();
    times.push(performance.now() - began);
  }
  return times;
}
