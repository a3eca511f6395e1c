import { expect } from "vitest";
import { asRead, readJson } from "./case-json";
import { bytesOf } from "./mocks";

/** Not as a form: a plus is a plus. */
const pairsIn = (text, separator) =>
  Object.fromEntries(
    text.split(separator).map((pair) => {
      const [name, ...value] = pair.split("=");
      return [name, value.join("=")].map(decodeURIComponent);
    }),
  );

function partTypes({ headers, body }) {
  const [, boundary] = /boundary="?([^";]+)/.exec(headers["content-type"]);
  const heads = body.split(`--${boundary}`).map((part) => part.split("\r\n\r\n")[0]);
  return Object.fromEntries(
    heads.map((head) => [/ name="(.*?)"/.exec(head)?.[1], /^content-type: *([^;\r]+)/im.exec(head)?.[1]]),
  );
}

function propertyNames(schema) {
  if (typeof schema !== "object" || schema === null) return [];
  return [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(propertyNames)];
}

const callsOf = async ({ server, name }) => (await server.admin("GET", `/calls?agent=${name}`)).body.items;

async function artifactsOf(seen) {
  const read = async (path) => (await seen.server.admin("GET", path)).body;
  const path = `/calls/${(await callsOf(seen))[0].call_id}/artifacts`;
  return Promise.all((await read(path)).items.map(({ id }) => read(`${path}/${id}`)));
}

const each = (check) => (wanted, seen) => {
  for (const item of wanted) check(item, seen);
};

const SENT = {
  to: (wanted, { origin, url }) => expect(origin + url).toBe(wanted),
  query: (wanted, { url }) => expect(pairsIn(url.replace(/^[^?]*\??/, ""), "&")).toEqual(wanted),
  cookies: (wanted, { headers }) => expect(pairsIn(headers.cookie ?? "", /; */)).toEqual(wanted),
  json: (wanted, { body }) => expect(readJson(body)).toEqual(asRead(wanted)),
  body_has: each((text, { body }) => expect(body).toContain(text)),
  parts: (wanted, request) => expect(partTypes(request)).toMatchObject(wanted),
};

const EXPECTATIONS = {
  any: async (choices, seen) => {
    const results = await Promise.allSettled(choices.map((choice) => expectAll(choice, seen)));
    if (results.every(({ reason }) => reason))
      expect.fail(results.map(({ reason }) => reason.message).join("\nNor: "));
  },
  status: async (wanted, seen) => {
    expect(seen.answer.status, seen.answer.whole).toBe(wanted);
    for (const call of await callsOf(seen))
      expect((await seen.server.logged(call)).error?.kind).not.toBe("internal");
  },
  output: (wanted, { answer }) => expect(answer.output).toMatchObject(asRead(wanted)),
  told: each((text, { answer }) => expect(answer.told).toContain(text)),
  not_told: each((text, { answer }) => expect(answer.told).not.toContain(text)),
  nowhere: each((text, { answer }) => expect(answer.whole).not.toContain(text)),
  blocks: each((block, { answer }) => expect(answer.blocks).toContainEqual(expect.objectContaining(block))),
  bytes: async (_wanted, seen) => {
    const base64 = bytesOf(seen.given.answers.at(-1)).toString("base64");
    if (!seen.answer.whole.includes(base64))
      expect((await artifactsOf(seen)).map((artifact) => artifact.base64)).toContain(base64);
  },
  requests: (wanted, { requests }) => expect(requests).toHaveLength(wanted),
  pause_ms: (wanted, { requests }) => expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(wanted),
  sent: (wanted, { requests }) => expectAll(wanted, requests.at(-1), SENT),
  imported: (wanted, { report }) => expect(report.imported.map(({ name }) => name)).toEqual(wanted),
  files: async (wanted, { server, skill }) => {
    const { files } = (await server.admin("GET", `/skills/${skill}`)).body;
    expect(Object.keys(files ?? {})).toEqual(expect.arrayContaining(wanted));
  },
  import_says: (pattern, { report: { rejected, warnings, imported } }) => {
    const said = [...rejected, ...warnings, ...imported].map(({ message, why }) => message ?? why);
    expect(said.join("\n")).toMatch(new RegExp(pattern, "i"));
  },
  offered: async (wanted, { listed }) => expect(Boolean(await listed("mcp"))).toBe(wanted),
  destructive: async (wanted, { listed }) => {
    const { readOnlyHint = false, destructiveHint = true } = (await listed("mcp")).annotations ?? {};
    expect(!readOnlyHint && destructiveHint).toBe(wanted);
  },
  field_names: async (pattern, { listed }) => {
    const names = propertyNames((await listed("anthropic")).input_schema);
    expect(names.filter((name) => !new RegExp(pattern).test(name))).toEqual([]);
  },
};

export async function expectAll(expectations, seen, checks = EXPECTATIONS) {
  for (const [field, wanted] of Object.entries(expectations)) {
    expect(checks, "an expectation that this runner knows").toHaveProperty(field);
    await checks[field](wanted, seen);
  }
}
