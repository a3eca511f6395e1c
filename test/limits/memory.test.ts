import { expect, onTestFinished, test, vi } from "vitest";
import { parseData } from "@/lib/formats/import/parse-data";
import { Extractor } from "@/lib/runtime/extract/extractor";

vi.mock("@/lib/formats/import/limits", async (original) => ({
  ...(await original()),
  MAX_YAML_MEMORY_MB: 32,
}));

test("an extraction that runs out of memory loses its worker, and the next gets a new one", async () => {
  const extractor = new Extractor(64);
  onTestFinished(() => extractor.close());
  const extract = (html) => extractor.extract({ html }, new AbortController().signal);
  await expect(extract("<p>a</p>".repeat(1_000_000))).rejects.toMatchObject({ kind: "limit" });
  expect(await extract("<p>a</p>")).toBe("a");
});

test("YAML that runs out of memory is rejected, and the next file is read", async () => {
  const read = (lines) => parseData("- a: [b]\n".repeat(lines), "a.yaml", () => {});
  await expect(read(1_000_000)).rejects.toThrow("too much memory");
  expect(await read(12_000)).toHaveLength(12_000);
});
