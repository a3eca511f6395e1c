import { expect, test } from "vitest";
import { scrubberFor } from "@/lib/platform/scrub";
import { commandLine, commandSecrets } from "./secrets";

test.each([
  [
    "-y @scope/server-filesystem@2025.8.21 /Users/ada/tokens --port=8080",
    "-y @scope/server-filesystem@2025.8.21 /Users/ada/tokens --port=8080",
  ],
  [
    "--api-key hunter2 --max-tokens 100 --no-auth --debug",
    "--api-key [hidden] --max-tokens 100 --no-auth --debug",
  ],
  ["--access-token=abcd --key /etc/my.pem", "[hidden] --key /etc/my.pem"],
  [
    "postgresql://postgres:postgres@localhost/db postgresql://localhost/db",
    "[hidden] postgresql://localhost/db",
  ],
  [
    "https://a.example/mcp?apiKey=abcd https://a.example/s/0123456789abcdef0123456789/mcp",
    "[hidden] [hidden]",
  ],
  ['--config {"githubToken":"abcd"} ghp_abcdefghijklmnop', "--config [hidden] [hidden]"],
  [`--header Authorization:\${AUTH} --token \${TOKEN}`, `--header Authorization:\${AUTH} --token \${TOKEN}`],
])("the arguments %s are shown as %s", (given, shown) => {
  expect(commandLine({ command: "x", args: given.split(" ") })).toBe(`x ${shown}`);
});

test("secrets are removed from an answer, and ordinary values are not", () => {
  const env = {
    DEBUG: "1",
    STAGE: "production",
    USE_AUTH: "true",
    TZ: "America/New_York",
    MEMORY_FILE: "/srv/notes/memory.json",
    API_URL: "https://api.example.com",
    TOKEN_LIMIT: "4096",
    PROJECT: "my-app",
    API_KEY_HEADER: "X-Api-Key",
    TOKEN_SHOP: "moonlight",
    DB_LOGIN: "hunter22",
    PIN: "4321",
    DB_PASSWORD: "sunshine",
    DATABASE: "postgres://ada:s3cret@db/shop",
    HEADERS: '{"Authorization": "Bearer abcd-efgh"}',
    WHATEVER: "a-value-of-no-known-kind",
  };
  const scrub = scrubberFor(commandSecrets({ command: "x", env }), "#");
  const ordinary = [1, "true", ...Object.values(env).slice(0, 9)];
  expect(scrub(ordinary)).toEqual(ordinary);
  expect(scrub("moonlight hunter22 4321 sunshine s3cret abcd-efgh a-value-of-no-known-kind")).toBe(
    "# # # # # # #",
  );
});
