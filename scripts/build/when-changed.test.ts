import { mkdir, rename, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { emptyFolder } from "@/scripts/database/empty-folder";
import { whenChanged } from "./when-changed";

test("builds again only after a source changes, or after a build that failed", async () => {
  const folder = await emptyFolder();
  onTestFinished(folder.remove);
  const sources = join(folder.path, "sources");
  const stamp = join(folder.path, "stamp");
  async function builds() {
    let ran = false;
    await whenChanged([sources], stamp, async () => {
      ran = true;
    });
    return ran;
  }

  await mkdir(sources);
  await writeFile(join(sources, "a.ts"), "one");
  expect(await builds()).toBe(true);

  await utimes(join(sources, "a.ts"), 0, 0);
  await writeFile(join(sources, "a.test.ts"), "a test");
  expect(await builds()).toBe(false);

  await rename(join(sources, "a.ts"), join(sources, "b.ts"));
  expect(await builds()).toBe(true);

  await writeFile(join(sources, "b.ts"), "two");
  await expect(whenChanged([sources], stamp, () => Promise.reject(new Error("broken")))).rejects.toThrow();
  await writeFile(join(sources, "b.ts"), "one");
  expect(await builds()).toBe(true);
});
