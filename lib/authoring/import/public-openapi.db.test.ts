import { readFileSync } from "node:fs";
import { join } from "node:path";
import { dereference } from "@readme/openapi-parser";
import { describe, expect, test } from "vitest";
import { publicData } from "@/test/public-data";
import { sampleValue } from "@/test/sample-value";
import { skillLab } from "@/test/skill-lab";

const data = publicData("openapi");
const lines = data.exists ? readFileSync(join(data.path, "expected.jsonl"), "utf8").trim().split("\n") : [];

const plain = (name) => name.replace(/[^a-z0-9]/gi, "");
const textsOf = (value) => [value].flat().map(String);

/** Checks a request against the document itself, as the parser resolves it, and not against the skill's step. */
async function expectRequest(request, api, { method, path }, input) {
  const operation = api.paths[path][method.toLowerCase()];
  const listed = [...(api.paths[path].parameters ?? []), ...(operation.parameters ?? [])];
  const parameters = [...new Map(listed.map((each) => [`${each.in} ${each.name}`, each])).values()];
  const rest = { ...input };
  const take = (name, place) => {
    const key = [name, `${name}_${place}`]
      .map((each) => Object.keys(rest).find((field) => plain(field) === plain(each)))
      .find(Boolean);
    const value = rest[key];
    expect(value, `${place} ${name}`).toBeDefined();
    delete rest[key];
    return value;
  };
  const url = new URL(request.url, "http://mock");
  expect(request.method).toBe(method);
  expect(decodeURIComponent(url.pathname)).toBe(
    path.replace(/\{(.+?)\}/g, (_all, name) => take(name, "path")),
  );
  const query = parameters.filter((each) => each.in === "query");
  expect(new Set(url.searchParams.keys())).toEqual(new Set(query.map(({ name }) => name)));
  for (const { name } of query)
    expect(url.searchParams.getAll(name).join()).toBe(textsOf(take(name, "query")).join());
  for (const { name } of parameters.filter(
    (each) =>
      each.in === "header" && !/^(authorization|content-type|content-length|accept)$/i.test(each.name),
  ))
    expect(request.headers[name.toLowerCase()]).toBe(textsOf(take(name, "header")).join());

  const hasBody = operation.requestBody || parameters.some((each) => ["body", "formData"].includes(each.in));
  if (!hasBody || method === "GET") return expect([request.body, rest]).toEqual(["", {}]);
  const type = request.headers["content-type"];
  const offered = Object.keys(operation.requestBody?.content ?? {});
  if (offered.length > 0) expect(offered).toContain(type.split(";")[0]);
  const isWhole = Object.keys(rest).join() === "body";
  const body = isWhole ? rest.body : rest;
  if (/json/.test(type)) return expect([body, rest]).toContainEqual(JSON.parse(request.body));
  if (!/form/.test(type)) return expect(request.body).toBe(body);
  const form = await new Response(request.body, { headers: { "content-type": type } }).formData();
  for (const [name, value] of Object.entries(body).filter(([, each]) => typeof each !== "object")) {
    const part = form.get(name);
    expect(typeof part === "string" ? part : await part.text()).toBe(String(value));
  }
}

describe.skipIf(!data.exists)("public OpenAPI documents", () => {
  const lab = skillLab(() => ({ ok: true }));

  test.each(lines.map((line) => JSON.parse(line)))(
    "every operation of $path sends the right request",
    { timeout: 240_000 },
    async ({ path, operations }) => {
      const { admin } = lab.server;
      const file = join(data.path, path);
      const send = async () =>
        (
          await admin("POST", `/import?filename=${path}&connection=shop&channel=stable`, {
            body: readFileSync(file),
          })
        ).body;
      const { imported, rejected } = await send();
      expect(rejected).toEqual([]);
      expect(new Set(imported.map(({ name }) => name.toLowerCase())).size).toBe(operations);
      expect(imported.filter(({ channel }) => channel !== "stable")).toEqual([]);
      expect((await send()).imported.filter(({ outcome }) => outcome !== "unchanged")).toEqual([]);

      const api = await dereference(file);
      const faults = [];
      for (const { name, operation } of imported) {
        const input = sampleValue((await admin("GET", `/skills/${name}`)).body.input_schema);
        const { body: call } = await admin("POST", `/skills/${name}/try`, {
          body: { input, dry_run: false },
        });
        if (call.status !== "succeeded") faults.push(`${name}: ${JSON.stringify(call.error ?? call)}`);
        else
          await expectRequest(lab.upstream.received.at(-1), api, operation, input).catch((error) =>
            faults.push(`${name}: ${error.message}`),
          );
      }
      expect(faults).toEqual([]);
    },
  );
});
