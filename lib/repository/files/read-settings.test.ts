// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the files name variables so
import { expect, test } from "vitest";
import { readSettings } from "./read-settings";

const read = (files: Record<string, string | Buffer>) =>
  readSettings(Object.entries(files).map(([path, content]) => ({ path, bytes: Buffer.from(content) })));
const AGENT = "description: Café desk\nroles: [a, b]\nrate_limit_per_minute: 60\nmodel:\n";
const HTTP = "type: http\nbase_url: https://a.example.com\n";

test.each([
  ["a.yml", `\ufeff---\n${AGENT}`.replaceAll("\n", "\r\n")],
  ["a.YAML", Buffer.from(`\ufeff${AGENT}`, "utf16le")],
  ["a.yaml", `\`\`\`yaml\n${AGENT}\`\`\`\n`],
  ["other.yaml", `name: a\n${AGENT.normalize("NFD")}`],
  [
    "a.json",
    '// Ours\n{ "description": "Café desk", "roles": ["a", "b", "a"], "rate_limit_per_minute": 60, }',
  ],
])("%s reads as the plain file does", (name, content) => {
  const { fields } = read({ "_agents/a.yaml": AGENT }).files[0];
  expect(read({ [`_agents/${name}`]: content }).files).toMatchObject([{ name: "a", fields }]);
});

test.each([
  ["_agents/a.yaml", "descripton: x\n", 'descripton: There is no such field. Did you mean "description"?'],
  ["_agents/a.yaml", "roles: [a]\nroles: [b]\n", "a.yaml, line 2"],
  ["_agents/a.yaml", "", "one set of fields"],
  ["_agents/a.yaml", "roles: [a]\n---\nroles: [b]\n", "a.yaml"],
  ["_agents/a b.yaml", "roles: []\n", "name:"],
  ["_agents/a.yaml", Buffer.from(AGENT, "latin1"), "UTF-8"],
  ["_alerts/a.yaml", "type: webhook\nurl: https://hooks.example.com/s3cret\n", "url: Name a variable"],
  ["_alerts/a.yaml", "type: email\n", "connection:"],
  ["_connections/a.yaml", `${HTTP}headers:\n  X-Api-Key: s3cret\n`, "headers.X-Api-Key: Name a variable"],
  [
    "_connections/a.yaml",
    `${HTTP}headers:\n  X-Shop: sk_live_s3cret0123456789abcd\n`,
    "headers.X-Shop: Name a variable",
  ],
  ["_connections/a.yaml", `${HTTP}headers:\n  X-Tenant: $TENANT\n`, "headers.X-Tenant: Name a variable"],
  [
    "_connections/a.yaml",
    `${HTTP}headers:\n  X-Tenant: \${{ secrets.T }}\n`,
    "headers.X-Tenant: Name a variable",
  ],
  [
    "_connections/a.yaml",
    `${HTTP}auth: { type: basic, username: me, password: s3cret }\n`,
    "auth.password: Name",
  ],
  ["_connections/a.yaml", `${HTTP}query:\n  key: \${SKILLYARD_ADMIN_TOKEN}\n`, "Skillyard's own secret"],
  ["_connections/a.yaml", "type: http\nbase_url: https://${HOST}/v1\n", "base_url: Only a secret"],
  ["_connections/a.yaml", "type: sql\nurl: ${DATABASE_URL}\n", "url: Only a secret"],
  ["_connections/a.yaml", "type: sql\nurl: postgres://me:s3cret@db/shop\n", "url: Name a variable"],
])("%s is refused with its cause, and no value: %s", (source, content, cause) => {
  const { problems } = read({ [source]: content });
  expect(problems).toMatchObject([{ source, message: expect.stringContaining(cause) }]);
  expect(problems[0].message).not.toContain("s3cret");
});

test("two files may not name one thing", () => {
  const { problems } = read({ "_agents/a.yaml": AGENT, "_agents/a.yml": AGENT });
  expect(problems).toMatchObject([{ code: "repository.repeated" }]);
});
