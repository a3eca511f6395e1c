import { expect, test } from "vitest";
import { Work } from "./work";

test("runs two at once, and one for all who ask for the same", async () => {
  const work = new Work<string>();
  const finish = new Map();
  const ask = (key: string, skill: string) =>
    work.share(key, skill, (onStep) => {
      onStep({ stage: "downloading", package: key });
      return new Promise((resolve) => finish.set(key, () => resolve(skill)));
    });
  const asked = [ask("a", "one"), ask("a", "two"), ask("b", "three"), ask("c", "four")];
  const shown = () => work.progress().map(({ skills, message }) => `${skills} ${message}`);
  await expect
    .poll(shown)
    .toEqual(["one,two Downloading a", "three Downloading b", "four Waiting for other packages"]);
  finish.get("a")();
  expect(await Promise.all(asked.slice(0, 2))).toEqual(["one", "one"]);
  await expect.poll(shown).toEqual(["three Downloading b", "four Downloading c"]);
});
