import { existsSync } from "node:fs";
import { groupBy } from "es-toolkit";
import { parse as parseToml } from "smol-toml";
import { z } from "zod";
import { Failure } from "@/lib/platform/failure";
import { MAX_LOCK_BYTES, readOwnFile } from "./read-own-file";

/** `python` is a range of versions, and `locked` has a constraint for each package of the lock. */
export type Project = {
  dependencies: string[];
  scripts: Record<string, string>;
  python?: string;
  locked?: string[];
};

// A program that can write its own manifest or lock must not get an address of its choice fetched.
const fromIndex = z.string().regex(/^[a-z\d][^@/:\r\n]*$/i);

const needsSchema = z.object({
  dependencies: z.array(fromIndex).default([]),
  scripts: z.record(z.string(), z.string()).default({}),
  "requires-python": z
    .string()
    .regex(/^[<>=~!][\w\s<>=~!.,*]+$/)
    .optional(),
});

const toolSchema = z.object({
  uv: z
    .object({
      sources: z.record(z.string(), z.unknown()).optional(),
      index: z
        .array(z.object({ default: z.boolean().optional(), explicit: z.boolean().optional() }))
        .optional(),
    })
    .optional(),
});

const lockSchema = z.object({
  package: z
    .array(
      z.object({
        name: fromIndex,
        version: z
          .string()
          .regex(/^[\w.!+-]+$/)
          .optional(),
        source: z.object({ registry: z.string().optional() }),
        "resolution-markers": z.array(z.string().regex(/^[^@:\r\n]+$/)).optional(),
      }),
    )
    .default([]),
});

function nameIn(requirement: string): string {
  return (/^[\w.-]*/.exec(requirement)?.[0] ?? "").toLowerCase().replace(/[._-]+/g, "-");
}

async function readLock(path: string, granted: string[]): Promise<string[] | undefined> {
  if (!existsSync(path)) return undefined;
  try {
    const lock = lockSchema.parse(parseToml((await readOwnFile(path, granted, MAX_LOCK_BYTES)) ?? "?"));
    const indexed = lock.package.filter(({ source, version }) => source.registry && version);
    // A lock holds several versions of a package where machines differ, each with its markers.
    return Object.values(groupBy(indexed, ({ name }) => name)).flatMap((versions) =>
      versions.flatMap(({ name, version, "resolution-markers": markers }) => {
        if (versions.length === 1) return `${name}==${version}`;
        if (!markers) throw new RangeError("Its versions depend on extras or groups.");
        return `${name}==${version} ; (${markers.join(") or (")})`;
      }),
    );
  } catch {
    throw new Failure("unmet_dependency", "command.bad_project", { path });
  }
}

/** From a `pyproject.toml` or a script's PEP 723 block, which is at `path`, and from its lock if there is one. */
export async function readProject(
  { toml, path, lock }: { toml: string; path: string; lock: string },
  granted: string[],
): Promise<Project> {
  const refused = new Failure("unmet_dependency", "command.bad_project", { path });
  let needs: z.output<typeof needsSchema>;
  let tool: z.output<typeof toolSchema>;
  try {
    const parsed = parseToml(toml);
    needs = needsSchema.parse(path.endsWith(".py") ? parsed : (parsed.project ?? {}));
    tool = toolSchema.parse(parsed.tool ?? {});
  } catch {
    throw refused;
  }
  const { dependencies, scripts, "requires-python": python } = needs;
  // The server's index may have someone else's package under the same name.
  const elsewhere = Object.keys(tool.uv?.sources ?? {}).map(nameIn);
  const hasOwnIndex = tool.uv?.index?.some((index) => !index.default && !index.explicit);
  if (hasOwnIndex || dependencies.some((each) => elsewhere.includes(nameIn(each)))) throw refused;
  return { dependencies, scripts, python, locked: await readLock(lock, granted) };
}
