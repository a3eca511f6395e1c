import { hash } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";

export type Wheel = {
  name: string;
  version?: string;
  /** By path. Left out, one module of the package's name, with `VERSION`. */
  files?: Record<string, string>;
  requires?: string[];
  /** Commands, such as `{ greet: "greeter:main" }`. */
  scripts?: Record<string, string>;
  tag?: string;
};

async function buildWheel({
  name,
  version = "1.0",
  files,
  requires = [],
  scripts,
  tag = "py3-none-any",
}: Wheel) {
  const module = name.replaceAll("-", "_");
  const info = `${module}-${version}.dist-info`;
  const extras = requires.flatMap((each) => /extra == "(.+)"/.exec(each)?.[1] ?? []);
  const commands = Object.entries(scripts ?? {}).map((pair) => pair.join(" = "));
  const contents = {
    ...(files ?? { [`${module}.py`]: `VERSION = "${version}"\n` }),
    [`${info}/METADATA`]: [
      `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n`,
      ...extras.map((each) => `Provides-Extra: ${each}\n`),
      ...requires.map((each) => `Requires-Dist: ${each}\n`),
    ].join(""),
    [`${info}/WHEEL`]: `Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: ${tag}\n`,
    [`${info}/entry_points.txt`]: ["[console_scripts]", ...commands].join("\n"),
    [`${info}/RECORD`]: "",
  };
  const zip = new ZipWriter(new Uint8ArrayWriter(), {
    useWebWorkers: false,
    level: 0,
    dataDescriptor: false,
  });
  for (const [path, text] of Object.entries(contents)) await zip.add(path, new TextReader(text));
  return { file: `${module}-${version}-${tag}.whl`, bytes: await zip.close() };
}

/** A Python package index on loopback. Give `env` to the server, which then has a package cache of its own too. */
export async function startPackageIndex(wheels: Wheel[] = [], { login }: { login?: string } = {}) {
  const files = new Map<string, { name: string; bytes: Uint8Array }>();
  const cacheDir = await mkdtemp(join(tmpdir(), "skillyard-packages-"));
  const server = createServer(async (request, response) => {
    const [, kind, wanted = ""] = (request.url ?? "").split("/");
    index.requests.push(request.url ?? "");
    await index.gate;
    const links = [...files].flatMap(([file, { name, bytes }]) =>
      name === wanted ? `<a href="/files/${file}#sha256=${hash("sha256", bytes)}">${file}</a>` : [],
    );
    const body = kind === "files" ? files.get(wanted)?.bytes : links.join("\n");
    const isRefused = login && request.headers.authorization !== `Basic ${btoa(login)}`;
    response.statusCode = index.isDown ? 502 : isRefused ? 401 : body ? 200 : 404;
    response.setHeader("content-type", kind === "files" ? "application/octet-stream" : "text/html");
    response.end(response.statusCode === 200 ? body : undefined);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://${login ? `${login}@` : ""}127.0.0.1:${(server.address() as AddressInfo).port}/simple/`;

  const index = {
    url,
    cacheDir,
    env: { SKILLYARD_PYTHON_INDEX_URL: url, SKILLYARD_PACKAGE_CACHE: cacheDir },
    requests: [] as string[],
    isDown: false,
    /** Answers wait for this. */
    gate: undefined as Promise<unknown> | undefined,
    addFile: (name: string, file: string, bytes: Uint8Array) => files.set(file, { name, bytes }),
    /** Gives the wheel's hash. */
    async add(wheel: Wheel) {
      const { file, bytes } = await buildWheel(wheel);
      index.addFile(wheel.name, file, bytes);
      return hash("sha256", bytes);
    },
    async close() {
      server.closeAllConnections();
      server.close();
      await rm(cacheDir, { recursive: true, force: true });
    },
  };
  for (const wheel of wheels) await index.add(wheel);
  return index;
}

export type PackageIndex = Awaited<ReturnType<typeof startPackageIndex>>;
