import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";

export const NODE = { width: 188, height: 48 };

export type Layout = {
  width: number;
  height: number;
  /** The centre of each step, in the order of the list. */
  centres: Point[];
  edges: { from: number; to: number; points: Point[]; inCycle: boolean }[];
};

function ancestorsOf(parents: number[][], index: number): Set<number> {
  const found = new Set(parents[index]);
  for (const earlier of found) for (const parent of parents[earlier] ?? []) found.add(parent);
  return found;
}

/** `parents` lists, for each step, the positions of those that it waits for. Time runs downwards. */
export function layOutSteps(parents: number[][]): Layout {
  const ancestors = parents.map((_, index) => ancestorsOf(parents, index));
  const waits = (later: number, earlier: number): boolean => ancestors[later]?.has(earlier) ?? false;
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>().setGraph({
    // Dagre draws each node as late as it can, and steps start as early as they can, so it gets the graph reversed.
    rankdir: "BT",
    ranker: "longest-path",
    nodesep: 20,
    ranksep: 28,
    marginx: 4,
    marginy: 4,
  });
  for (const index of parents.keys()) graph.setNode(String(index), { ...NODE });

  // A wait that other arrows already imply gets none of its own.
  const links = parents.flatMap((direct, to) =>
    direct
      .filter(
        (from) => waits(from, to) || !direct.some((other) => !waits(other, other) && waits(other, from)),
      )
      .map((from) => ({ from, to, inCycle: waits(from, to) })),
  );
  for (const { from, to } of links) graph.setEdge(String(to), String(from), {});
  layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    centres: parents.map((_, index) => {
      const { x = 0, y = 0 } = graph.node(String(index));
      return { x, y };
    }),
    edges: links.map((link) => ({
      ...link,
      points: graph.edge(String(link.to), String(link.from)).points?.toReversed() ?? [],
    })),
  };
}
