import { mkdir, rename, rm, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { emptyFolder } from "@/tooling/empty-folder";
import { whenChanged } from "./when-changed";

test("builds again only after a source changes, its output is deleted, or a build fails", async () => {
  const folder = await emptyFolder();
  onTestFinished(folder.remove);
  const sources = join(folder.path, "sources");
  const stamp = join(folder.path, "stamp");
  const output = join(folder.path, "output");
  async function builds() {
    let ran = false;
    await whenChanged({ sources: [sources], stamp, output }, async () => {
      ran = true;
      await writeFile(output, "");
    });
    return ran;
  }

  await mkdir(sources);
  await writeFile(join(sources, "a.ts"), "one");
  expect(await builds()).toBe(true);

  await utimes(join(sources, "a.ts"), 0, 0);
  await writeFile(join(sources, "a.test.ts"), "a test");
  expect(await builds()).toBe(false);

  await rm(output);
  expect(await builds()).toBe(true);

  await rename(join(sources, "a.ts"), join(sources, "b.ts"));
  expect(await builds()).toBe(true);

  await writeFile(join(sources, "b.ts"), "two");
  await expect(
    whenChanged({ sources: [sources], stamp, output }, () => Promise.reject(new Error("broken"))),
  ).rejects.toThrow();
  await writeFile(join(sources, "b.ts"), "one");
  expect(await builds()).toBe(true);
});
