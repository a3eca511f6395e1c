import { expect, test } from "vitest";
import { readCommand, splitWords } from "./read-command";

test.each([
  ["npx -y @a/b@latest -p 80", { order: { manager: "npm", packages: ["@a/b@latest"] }, args: ["-p", "80"] }],
  [
    'cmd.exe /d /c "npx.cmd --yes --package=a -p b run x"',
    { order: { packages: ["a", "b"] }, program: "run", args: ["x"] },
  ],
  [
    "/opt/homebrew/bin/uvx time@1.2 --zone UTC",
    { order: { packages: ["time==1.2"] }, program: "time", args: ["--zone", "UTC"] },
  ],
  [
    "uvx --python 3.12 --with a[x,y],b --from c@latest d",
    { order: { packages: ["c", "a[x,y]", "b"], python: "3.12" }, program: "d" },
  ],
  [
    "uv tool run -i https://a.example time",
    { order: { packages: ["time"], options: ["-i", "https://a.example"] } },
  ],
  [
    "uv --directory /srv/w run weather.py -v",
    { kind: "project", directory: "/srv/w", program: "weather.py", args: ["-v"] },
  ],
  [
    "uv run --with mcp -m w.server",
    { order: { packages: ["mcp"] }, program: "python", args: ["-m", "w.server"] },
  ],
  ["node '/srv/my server/a.js'", { kind: "program", program: "node", args: ["/srv/my server/a.js"] }],
])("%s", (line, command) => {
  expect(readCommand(splitWords(line))).toMatchObject(command);
});

test.each([
  ["npx -y", "what npx should run"],
  ["uv run --env-file .env a.py", "--env-file"],
  ["docker run -i a", "cannot run in the sandbox"],
])("%s is refused", (line, reason) => {
  expect(() => readCommand(splitWords(line))).toThrow(reason);
});
