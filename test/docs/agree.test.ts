import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RETENTION_DAYS } from "@/lib/retention/retention-days";
import { root } from "@/tooling/build/locations";

const page = (name) => readFileSync(join(root, name), "utf8");

test("the outbox's page gives the retention that deletes its messages", () => {
  const [outbox] = /### The outbox.*?\n#/s.exec(page("docs/reference/connections.md"));
  expect(outbox).toContain(`${RETENTION_DAYS.schema.parse(undefined)} days by default`);
  expect(page("docs/reference/monitoring.md")).toMatch(/### What goes[^#]*Outbox messages/);
});
