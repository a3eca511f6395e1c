import { expect, test } from "vitest";
import { repositoryLab } from "@/test/repository-lab";
import { list, text } from "./sizes";

const lab = repositoryLab();

test("an apply takes 2,000 folders, and settings of 2 MB", async () => {
  const body = { repository: { name: "a" }, folders: list(2_001, () => ({ path: "a", files: [] })) };
  expect((await lab.server.admin("POST", "/repository/apply", { body })).status).toBe(422);
  lab.repo.write({ "_agents/a.json": { description: text(2_000_000) } });
  expect((await lab.apply()).problems).toMatchObject([{ code: "import.file_too_large" }]);
});

test("a repository's route refuses a token's 601st request in a minute", async () => {
  const ask = async () => (await lab.server.admin("GET", "/repository/managed?kind=alert")).status;
  expect(new Set(await Promise.all(list(600, ask)))).toEqual(new Set([200]));
  expect(await ask()).toBe(429);
});
