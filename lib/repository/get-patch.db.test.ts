// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the files name variables so
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gatherRequest } from "@/lib/cli/repository/gather-request";
import { appRoot } from "@/lib/platform/paths";
import { repositoryLab } from "@/test/repository-lab";

const lab = repositoryLab();
const { plan, apply, get, must } = lab;

const edit = async (name: string, change: (document) => object, channel = "stable") => {
  const document = await get(`/skills/${name}`);
  await must("PUT", `/skills/${name}?channel=${channel}`, { ...document, ...change(document) });
};
async function takePatch(kind: string, name: string): Promise<string> {
  const { patch } = await must("GET", `/repository/patch?kind=${kind}&name=${name}`);
  lab.repo.applyPatch(patch);
  return patch;
}

test("a patch changes only the lines that say the edit, in a file as Windows saves it", async () => {
  const markdown = (description: string, agents: string, body: string) =>
    `\ufeff---\n# Ours\ndescription: ${description}\ntags: [a, b]  # kept\n${agents}\n---\n\n${body}\n`.replaceAll(
      "\n",
      "\r\n",
    );
  lab.repo.commit({
    "问候 team/greet/SKILL.md": markdown(">\n  Greets\n  guests.", "allowed_agents: [a]", "Say hello."),
  });
  await apply();
  await edit("greet", () => ({
    description: "Greets: all.",
    allowed_agents: ["a", "b"],
    instructions: "Say hi.",
  }));
  await takePatch("skill", "greet");
  expect(lab.repo.read("问候 team/greet/SKILL.md")).toBe(
    markdown('"Greets: all."', "allowed_agents:\n  - a\n  - b", "Say hi."),
  );
  expect(await apply()).toMatchObject({ ok: true, changes: [] });
  expect((await get("/repository/managed")).items).toMatchObject([{ edited: [], uncommitted: true }]);
  const commit = lab.repo.commit();
  await apply();
  expect((await get("/repository/managed")).items).toMatchObject([{ commit, uncommitted: false }]);
});

test("a patch carries a draft, with files that are new, gone, empty and binary", async () => {
  const image = Buffer.from(Array.from({ length: 300 }, (_each, at) => (at * at * 7) % 256));
  lab.repo.commit({
    "a/skill.json": '{\n\t// Why\n\t"description": "Answers.",\n\t"result": "1"\n}',
    "a/gone.md": "Old\n",
    "a/no end.md": "one\ntwo",
    "a/logo.png": image,
  });
  await apply();
  const base64 = Buffer.concat([image, image]).toString("base64");
  const files = {
    "no end.md": "one\nthree",
    "empty.txt": "",
    "logo.png": { base64 },
    "新/图.png": { base64 },
  };
  await edit("a", () => ({ result: "2", files }), "draft");
  await must("PUT", "/skills/a/state", { state: "disabled" });
  await takePatch("skill", "a");
  expect(lab.repo.read("a/skill.json")).toContain("\t// Why\n");
  expect(await apply()).toMatchObject({ ok: true, changes: [{ version: "1.0.1", channel: "stable" }] });
  expect(await get("/skills/a")).toMatchObject({ state: "disabled", files, channels: { draft: null } });
});

test("an edit of each bundled skill gives a patch after which there is nothing to apply", async () => {
  cpSync(join(appRoot(), "skills"), lab.repo.folder, { recursive: true });
  lab.repo.commit();
  const { folders } = (await gatherRequest(lab.repo.folder)).request;
  // Drafts need neither the sample company nor their tests.
  for (const { path, files } of folders.filter((folder) => folder.path !== "_shared")) {
    const written = files.some((file) => file.path === "skill.json")
      ? JSON.parse(lab.repo.read(`${path}/skill.json`))
      : {};
    lab.repo.write({ [`${path}/skill.json`]: { ...written, state: "unpublished" } });
  }
  lab.repo.commit();
  const { changes, problems } = await apply();
  expect(problems).toEqual([]);
  for (const { name } of changes.filter(({ kind }) => kind === "skill")) {
    const input = (schema) => ({ ...schema, properties: { ...schema.properties, note: { type: "string" } } });
    await edit(
      name,
      ({ input_schema }) => ({
        description: "New.",
        input_schema: input(input_schema),
        not_for: [],
        owner: "",
      }),
      "draft",
    );
    await takePatch("skill", name);
  }
  expect(await plan()).toMatchObject({ ok: true, changes: [] });
});

test("a patch of a connection or an alert names variables, and one that was removed loses its file", async () => {
  const crm =
    "type: http # the CRM\nbase_url: https://a.example.com\nheaders:\n  Accept: text/plain\n  Authorization: Bearer ${KEY}\n";
  lab.repo.commit({
    "_connections/crm.yml": crm,
    "_alerts/ops.json": { type: "webhook", url: "${HOOK}" },
    "_agents/bot.yaml": "roles: [a]\n",
  });
  await apply({ variables: { KEY: "first-5ecret", HOOK: "https://hooks.example.com/5ecret" } });
  const { settings } = await get("/connections/crm");
  await lab.server.connect("crm", {
    ...settings,
    headers: { ...settings.headers, "X-Tenant": "new-5ecret" },
  });
  await must("PATCH", "/alerts/destinations/ops", { enabled: false, events: ["budget.near"] });
  await must("DELETE", "/agents/bot");
  const patches = [
    await takePatch("connection", "crm"),
    await takePatch("alert", "ops"),
    await takePatch("agent", "bot"),
  ];
  expect(patches.join()).not.toContain("5ecret");
  expect(lab.repo.read("_connections/crm.yml")).toBe(`${crm}  X-Tenant: \${CRM_X_TENANT}\n`);
  expect(await apply()).toMatchObject({ ok: true, changes: [] });
  expect((await get("/repository/managed")).items).toMatchObject([
    { name: "crm", edited: [] },
    { name: "ops", edited: [] },
  ]);
});

test("a Python function is applied like a folder, and its edit says which file to change", async () => {
  lab.repo.commit({
    "tools.py":
      'from skillyard import skill\n\n@skill\ndef double(n: int) -> int:\n    """Double it."""\n    return 2 * n\n',
  });
  expect(await apply()).toMatchObject({ ok: true, changes: [{ name: "double", channel: "stable" }] });
  expect((await plan()).changes).toEqual([]);
  await edit("double", () => ({ description: "Twice." }));
  expect((await get("/repository/patch?kind=skill&name=double")).detail).toContain("function in tools.py");
});
