import type { JsonObject } from "@/lib/platform/json";
import { flatten, type Schema, unionsOf } from "@/lib/skills/schemas/schema";

/** The nodes that all hold once a branch of each union is chosen. */
export type Shape = JsonObject[];

export const MAX_SHAPES = 1000;

/** Every way to choose the branches. There are none when nothing is allowed, or when there are too many to try. */
export function shapesOf(schemas: Schema[]): Shape[] {
  if (schemas.includes(false)) return [];
  const shapes: Shape[] = [];
  const pending = [{ nodes: flatten(schemas), decided: 0 }];
  for (const { nodes, decided } of pending) {
    // New nodes only ever join at the end, so the unions before `decided` stay the same ones.
    const branches = nodes.flatMap(unionsOf)[decided];
    if (!branches) shapes.push(nodes);
    for (const branch of branches ?? []) {
      if (branch !== false) pending.push({ nodes: flatten([...nodes, branch]), decided: decided + 1 });
    }
    if (pending.length > MAX_SHAPES) return [];
  }
  return shapes;
}
