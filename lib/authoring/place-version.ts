import type { Actor } from "@/lib/access/actor";
import { inWords } from "@/lib/platform/message";
import type { RuntimeServices } from "@/lib/runtime/services";
import { withOwnExecutor } from "@/lib/runtime/with-own-executor";
import type { VersionRow } from "@/lib/skills/find-skill";
import { MERGE_SOURCE } from "@/lib/skills/lineage/follow-stable";
import { type History, lineageAfter, versionIn } from "@/lib/skills/lineage/lineage";
import { storedDefinition } from "@/lib/skills/read-document";
import { catchUp, type Resolution } from "./catch-up";
import { type Placed, type Placing, placeEdit } from "./place-edit";

type Wish = Resolution & Pick<Placing, "name" | "channel" | "around"> & { row: VersionRow };

/** Puts a stored version in a channel, merged with what stable has got since it was made. */
export function placeVersion(services: RuntimeServices, actor: Actor, wish: Wish): Promise<Placed> {
  const { name, channel, around, row } = wish;
  const route = `POST /skills/${name}/${channel === "stable" ? "publish" : "catch-up"}`;
  const nextMove = inWords("next.pick_sides", { route });
  const prepare = (found: History | undefined): ReturnType<typeof catchUp> => {
    const history = found as History;
    const lineage = lineageAfter(history, versionIn(history, row.version) ?? row);
    const stored = storedDefinition(row);
    const behind = {
      document: row.publishedAt ? stored : withOwnExecutor(services, stored),
      lineage,
      subject: row.version,
      nextMove,
    };
    return catchUp(services, history, behind, wish);
  };
  return placeEdit(services, actor, { name, channel, around, prepare, source: MERGE_SOURCE });
}
