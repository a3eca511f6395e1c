import { expect, test } from "vitest";
import { failureOrigin } from "./failure-origin";

const failed = (id, kind, children = []) => ({ id, status: "failed", error: { kind }, children });

test("a failure is traced to the last attempt of a nested step", () => {
  const attempts = [failed("attempt 1", "upstream"), failed("attempt 2", "upstream")];
  const nested = [{ id: "quote", status: "succeeded" }, failed("book", "upstream", attempts)];
  expect(failureOrigin(failed("ship", "upstream", nested)).id).toBe("attempt 2");
});

test("an error that was caught is not taken for the cause", () => {
  const caught = [failed("ctx.http", "upstream")];
  expect(failureOrigin(failed("run", "business", caught)).id).toBe("run");
  expect(failureOrigin({ id: "run", status: "succeeded", children: caught }).id).toBe("run");
});
