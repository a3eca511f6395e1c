import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { scrubberFor } from "@/lib/platform/scrub";
import { Journal, MAX_JOURNAL_CHARACTERS } from "./journal";

async function printed(...chunks) {
  const journal = new Journal(scrubberFor(["top-secret"], "#"));
  await journal.follow(Readable.from(chunks.map((chunk) => Buffer.from(chunk))));
  return journal.text;
}

test("a journal keeps the latest whole lines", async () => {
  const text = await printed(Array.from({ length: 10_000 }, (_, index) => `line ${index}`).join("\n"));
  expect(text.length).toBeLessThanOrEqual(MAX_JOURNAL_CHARACTERS);
  expect(text).toMatch(/^line \d{4}\n.*line 9999\n$/s);
});

test("a secret is removed though it arrives in two parts, or a long line is cut within it", async () => {
  expect(await printed("\u001b[31mkey top-", "secret\r\nat https://ada:pw@a.example")).toBe(
    "key #\nat https://[hidden]@a.example\n",
  );
  expect(await printed(`ok ${"top-secret".repeat(20_000)}\nnext`)).toBe("ok …\nnext\n");
});
