import type { Json } from "@/lib/platform/json";
import type { Operation } from "@/lib/skills/document";

const FILE_ANSWERS = new Map<Json | undefined, Json>([
  ["list", { entries: [{ path: "", name: "", type: "file", size: 0, modified_at: "" }], truncated: false }],
  ["read", { path: "", content: "", size: 0 }],
  ["write", { path: "", size: 0, replaced: false }],
  ["move", { path: "", to: "" }],
]);

/** The shape of what a built-in action answers, with nothing in it. Undefined where only a run can tell. */
export function answerOutline({ action, params }: Operation): Json | undefined {
  switch (action) {
    case "http":
      return { status: 200, headers: {}, body: {} };
    case "sql":
      return { rows: [], row_count: 0, truncated: false };
    case "email":
      return { id: "" };
    case "files":
      return FILE_ANSWERS.get(params.op);
    case "extract":
      return "";
    case "llm":
      return params.schema === undefined ? "" : {};
    default:
      return undefined;
  }
}
