import { expect, test } from "vitest";
import { systemActor } from "@/lib/access/actor";
import { gatherRequest } from "@/lib/cli/repository/gather-request";
import { applyFolder } from "@/lib/repository/apply-folder";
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

test("an apply that takes too long to write changes nothing, and says why", async () => {
  lab.repo.write({ "_agents/a.yaml": "roles: []\n", "_agents/b.yaml": "roles: []\n" });
  const { request } = await gatherRequest(lab.repo.folder);
  let time = Date.now();
  const now = () => {
    time += 15_000;
    return new Date(time);
  };
  const applying = applyFolder({ ...lab.server.services, now }, systemActor("test"), request);
  await expect(applying).rejects.toMatchObject({ code: "repository.too_slow" });
  expect((await lab.get("/agents")).items).toEqual([]);
});
