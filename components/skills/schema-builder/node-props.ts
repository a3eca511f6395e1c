import type { Json } from "@/lib/platform/json";
import type { FieldProblem } from "@/lib/platform/refusal";

/** One schema inside the document, at a dotted `path`. */
export type NodeProps<Node = Json> = {
  node: Node;
  onChange: (node: Node) => void;
  path: string;
  problems: FieldProblem[];
  readOnly: boolean;
};
