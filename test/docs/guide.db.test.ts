import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { COMMAND_FILE } from "@/test/command";
import { findProgram } from "@/tooling/find-program";
import { followGuide, GUIDE_PAGES } from "./follow-guide";

const hasTools = ["curl", "jq", "perl", "python3"].every((name) => findProgram([name]));

describe.skipIf(!hasTools)("the guide's commands print what it shows", () => {
  let reader: Awaited<ReturnType<typeof followGuide>>;
  beforeAll(async () => {
    reader = await followGuide(COMMAND_FILE, ["--no-console"]);
  });
  afterAll(() => reader.close());

  test.each(GUIDE_PAGES)("%s", { timeout: 180_000 }, async (page) => {
    const ran = await reader.follow(page);
    expect(ran.some(({ shown }) => shown)).toBe(true);
    for (const { commands, printed, shown } of ran) {
      // curl succeeds whatever the status, so a refusal is known by its problem document.
      expect(printed, commands).not.toContain("about:blank");
      if (shown?.language === "json")
        expect(JSON.parse(printed), commands).toMatchObject(JSON.parse(shown.content));
      else
        for (const line of shown?.content.trim().split("\n") ?? []) expect(printed, commands).toContain(line);
    }
  });
});
