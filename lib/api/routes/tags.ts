import { z } from "zod";
import { guardedRoute } from "@/lib/api/guarded-route";
import { type Route, verbRoute } from "@/lib/api/route";
import { aliasFields } from "@/lib/skills/tags/alias-fields";
import { mergeTags } from "@/lib/skills/tags/merge-tags";
import { dictionarySchema, readDictionary } from "@/lib/skills/tags/read-dictionary";
import { removeAlias } from "@/lib/skills/tags/remove-alias";

const refoldedSchema = z.object({ skills: z.int().describe("How many skills had their tags folded again.") });

export const tagRoutes: Route[] = [
  guardedRoute(
    verbRoute({
      method: "get",
      path: "/tags",
      summary: "List the tags, with their aliases and suggested merges",
      verb: readDictionary,
      returns: dictionarySchema,
    }),
    aliasFields,
  ),
  guardedRoute(
    verbRoute({
      method: "post",
      path: "/tags/merges",
      summary: "Make tags into aliases of another",
      verb: mergeTags,
      returns: refoldedSchema,
    }),
  ),
  guardedRoute(
    verbRoute({
      method: "delete",
      path: "/tags/aliases/{alias}",
      summary: "Make an alias a tag of its own again",
      verb: removeAlias,
      returns: refoldedSchema,
    }),
  ),
];
