import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { expectValidSkillMd } from "@/test/agent-skills-spec";
import { publicData } from "@/test/public-data";
import { ADMIN_TOKEN, startTestServer } from "@/test/server";
import { unzip, zipOf } from "@/test/zip";

const data = publicData("skill-md");

describe.skipIf(!data.exists)("public SKILL.md files", () => {
  test("all import, again with no change, and export as the specification asks", async () => {
    const server = await startTestServer();
    onTestFinished(server.close);
    const send = async (filename, body) =>
      (await server.admin("POST", `/import?filename=${filename}`, { body })).body;
    const expected = readFileSync(join(data.path, "expected.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const paths = readdirSync(data.path, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.parentPath !== data.path)
      .map(({ parentPath, name }) => join(parentPath, name));
    const zip = await zipOf(
      Object.fromEntries(paths.map((path) => [relative(data.path, path), readFileSync(path)])),
    );

    const { imported, rejected } = await send("public.zip", zip);
    expect(rejected).toEqual([]);
    expect(new Set(imported.map(({ name }) => name)).size).toBe(expected.length);
    for (const { path, description_starts } of expected) {
      const { description } = imported.find(({ source }) => source === `public.zip/${path}`);
      expect(description.slice(0, description_starts.length), path).toBe(description_starts);
    }

    const response = await fetch(`${server.url}/api/v1/export`, {
      headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
    });
    const exported = new Uint8Array(await response.arrayBuffer());
    const manifests = Object.entries(await unzip(exported)).filter(([path]) =>
      /^[^/]+\/SKILL.md$/.test(path),
    );
    expect(manifests).toHaveLength(expected.length);
    for (const [path, text] of manifests) expectValidSkillMd(text, path.split("/")[0]);
    for (const again of [await send("public.zip", zip), await send("export.zip", exported)])
      expect(again.imported.map(({ outcome }) => outcome)).toEqual(expected.map(() => "unchanged"));
  });
});
