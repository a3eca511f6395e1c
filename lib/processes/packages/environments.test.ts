import { lutimes, mkdir, readdir, rm, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { loadConfig } from "@/lib/platform/config";
import { Confinement } from "@/lib/processes/confinement";
import { type PackageIndex, startPackageIndex } from "@/test/package-index";
import { type Environment, Environments } from "./environments";
import { PACKAGE_LIMITS } from "./limits";
import { lockIn } from "./lock-format";
import { pipFailure } from "./pip-failure";

vi.setConfig({ testTimeout: 90_000 });

const STATED = { ...PACKAGE_LIMITS };
const PASSWORD = "s3cret-of-the-mirror";
let index: PackageIndex;
let confinement: Confinement;
let environments: Environments;
let lock: string;
let otherChip: string;

const open = (env: Record<string, string> = index.env) => new Environments(loadConfig(env), confinement);
const needing = (requirements: string, python_lock?: string) => ({
  name: "demo",
  entry: "main.py",
  files: { "requirements.txt": requirements },
  capabilities: {},
  metadata: {},
  python_lock,
});
const versionsIn = (text: string) => lockIn(text).pins.map(({ name, version }) => `${name} ${version}`);

async function output({ folder }: Environment, command: string, ...args: string[]) {
  const box = await confinement.open();
  const program = box.start({ command: [join(folder, "bin", command), ...args], read: [folder] });
  return (await text(program.stdout).finally(() => box.close())).trim();
}

beforeAll(async () => {
  index = await startPackageIndex(
    [
      {
        name: "greeter",
        files: { "greeter.py": "import base, loud\ndef main():\n    print('hello', base.VERSION)\n" },
        requires: ["base", 'loud; extra == "loud"', 'other-python; python_version >= "3.15"'],
        scripts: { greet: "greeter:main" },
      },
      ...["base", "loud", "other-python"].map((name) => ({ name })),
    ],
    { login: `reader:${PASSWORD}` },
  );
  otherChip = await index.add({ name: "base", tag: "cp310-cp310-manylinux2014_s390x" });
  index.addFile("base", "base-9.0.tar.gz", new Uint8Array(9));
  index.addFile("source-only", "source-only-1.0.tar.gz", new Uint8Array(9));
  confinement = new Confinement(loadConfig(index.env));
  environments = open();
  lock = await environments.lock(needing("Greeter[loud]"));
}, 90_000);

afterEach(() => {
  Object.assign(index, { isDown: false, gate: undefined });
  vi.unstubAllEnvs();
});

afterAll(async () => {
  await confinement.close();
  await index.close();
});

test("locks wheels only, for other Pythons and processors too, and names no index", () => {
  expect(versionsIn(lock)).toEqual(["base 1.0", "greeter 1.0", "loud 1.0", "other-python 1.0"]);
  expect(lockIn(lock).pins[0]?.hashes).toEqual(
    expect.arrayContaining([otherChip, expect.not.stringMatching(otherChip)]),
  );
  expect(lockIn(lock).pins[3]?.marker).toBe('python_version not in "3.10 3.11 3.12 3.13 3.14"');
  expect(lock).not.toMatch(/127\.0|s3cret|reader/);
});

test("installs once for all who ask, in any process, though one of them gives up", async () => {
  const version = needing("greeter[loud]", lock);
  const leaving = new AbortController();
  const left = environments.for(version, leaving.signal);
  const asked = Promise.all([environments.for(version), environments.of(lock), open().for(version)]);
  await expect.poll(() => environments.progress()).toMatchObject([{ skills: ["demo"] }]);
  leaving.abort(new Error("Gone."));
  await expect(left).rejects.toThrow("Gone.");
  const [first, ...others] = await asked;
  expect(others).toEqual([first, first]);
  expect(index.requests.filter((path) => path.includes("/files/greeter")).length).toBeLessThanOrEqual(3);

  expect(await output(first, "greet")).toBe("hello 1.0");
  const installed = (await readdir(first.folder, { recursive: true })).join("\n");
  expect(installed).toMatch(/__pycache__\/greeter\..*pyc/);
  expect(installed).not.toMatch(/other_python|\/pip\b/);
});

test("needs no index for what it has, and installs again when the cache is deleted", async () => {
  index.isDown = true;
  expect(await open().lock(needing("greeter[loud]  # the same"))).toBe(lock);
  const { folder } = await open().of(lock);
  await rm(folder, { recursive: true });
  await expect(environments.of(lock)).rejects.toMatchObject({ code: "packages.index_away", transient: true });
  index.isDown = false;
  expect(await output(await environments.of(lock), "greet")).toBe("hello 1.0");
});

test("keeps earlier versions when a requirement is added, until newer ones are asked for or required", async () => {
  await index.add({ name: "base", version: "2.0" });
  const versions = async (requirements: string, newest?: true) =>
    versionsIn(await environments.lock(needing(requirements), { earlier: lock, newest }));
  expect(await versions("base\nloud")).toEqual(["base 1.0", "loud 1.0"]);
  expect(await versions("base\nloud", true)).toEqual(["base 2.0", "loud 1.0"]);
  expect(await versions("base>1")).toEqual(["base 2.0"]);
});

test("never runs a version without its own lock", async () => {
  for (const version of [needing("base"), needing("base", lock), needing("base", "# for: base\n")])
    await expect(environments.for(version)).rejects.toMatchObject({ code: "packages.not_locked" });
  expect(await environments.for(needing("", lock))).toEqual(await environments.of(undefined));
});

test("says why it cannot lock, without the mirror's password", async () => {
  await index.add({
    name: "roams",
    requires: [`base @ ${index.url}../files/base-1.0-py3-none-any.whl`],
  });
  const why = (requirements: string, through = environments) =>
    through.lock(needing(requirements)).catch((error) => error);
  const failures = [
    await why("source-only"),
    await why("base==1.0\nbase==2.0"),
    await why("roams"),
    await why(`loud==1.0 --hash=sha256:${"0".repeat(64)}`),
    await why(
      "loud",
      open({ ...index.env, SKILLYARD_PYTHON_INDEX_URL: index.url.replace(PASSWORD, "s3cret-wrong") }),
    ),
  ];
  expect(failures.map(({ message }) => message)).toEqual([
    expect.stringContaining("no wheel of source-only"),
    expect.stringContaining("conflicting dependencies"),
    expect.stringContaining("depends on an address"),
    expect.stringContaining("has one of the hashes"),
    expect.stringContaining("refused the server"),
  ]);
  expect(JSON.stringify(failures.map((each) => [each, each.message]))).not.toContain("s3cret");
});

test("installs nothing from a lock whose hashes are wrong, or that lacks a dependency", async () => {
  const before = await readdir(join(index.cacheDir, "python"));
  const entry = (name: string) => new RegExp(`^${name}==.*\n( .*\n)+`, "m").exec(lock)?.[0] ?? "";
  const altered = entry("loud").replace(/[0-9a-f]{64}/, "0".repeat(64));
  await expect(environments.of(altered)).rejects.toMatchObject({ code: "packages.other_hash" });
  await expect(environments.of(entry("greeter"))).rejects.toThrow("The lock has no base");
  expect(await readdir(join(index.cacheDir, "python"))).toEqual(before);
});

test("gives up on wheels that are too large, and on an index that is too slow", async () => {
  const [loud = ""] = /^loud==.*\n( .*\n)+/m.exec(lock) ?? [];
  const under = (limits: object) => {
    Object.assign(PACKAGE_LIMITS, limits);
    return environments.of(loud).finally(() => Object.assign(PACKAGE_LIMITS, STATED));
  };
  await expect(under({ files: 2 })).rejects.toMatchObject({ code: "packages.too_large" });
  await expect(under({ megabytes: 0 })).rejects.toMatchObject({ code: "packages.too_large" });
  index.gate = new Promise(() => {});
  await expect(under({ minutes: 0.005 })).rejects.toMatchObject({ code: "packages.too_slow" });
});

test("tells a full disk from other faults", () => {
  const output = "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device";
  expect(pipFailure({ fault: "pip", text: "" }, output, "3.12", []).code).toBe("packages.disk_full");
  const other = "ERROR: HTTP error 410 for https://ada:hunter2@mirror.test/t0ken/a.whl as hunter2";
  expect(pipFailure({ fault: "pip", text: "" }, other, "3.12", ["hunter2"]).message).toBe(
    "pip failed: HTTP error 410 for … as …",
  );
});

test("with no mirror, uses the index that the machine has set for pip", async () => {
  const file = join(index.cacheDir, "pip.conf");
  await writeFile(file, `[global]\nindex-url = ${index.url}\nextra-index-url =\n`);
  vi.stubEnv("PIP_CONFIG_FILE", file);
  for (const name of ["PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL"]) vi.stubEnv(name, undefined);
  const plain = open({ SKILLYARD_PACKAGE_CACHE: index.cacheDir });
  expect(versionsIn(await plain.lock(needing("other-python")))).toEqual(["other-python 1.0"]);
});

test("clears what has long been unused and what a killed install left, and nothing else", async () => {
  const root = join(index.cacheDir, "python");
  const [used, unused] = [await environments.of(undefined), await environments.of(lock)];
  const [killed, underWay] = [
    join(root, `${"a".repeat(32)}.00000000`),
    join(root, `${"b".repeat(32)}.00000000`),
  ];
  await Promise.all([mkdir(killed), mkdir(underWay)]);
  const longAgo = new Date(Date.now() - 40 * 24 * 3_600_000);
  for (const path of [killed, used.folder, unused.folder]) await utimes(path, longAgo, longAgo);
  await lutimes(unused.folder.slice(0, -9), longAgo, longAgo);
  await environments.sweep();
  const left = (await readdir(root)).map((name) => join(root, name));
  expect([used.folder, unused.folder, killed, underWay].filter((path) => left.includes(path))).toEqual([
    used.folder,
    underWay,
  ]);
});
