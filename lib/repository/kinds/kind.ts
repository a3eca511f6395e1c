import type { Actor } from "@/lib/access/actor";
import type { Permission } from "@/lib/access/permissions";
import type { JsonObject } from "@/lib/platform/json";
import type { Message } from "@/lib/platform/message";
import type { Secret } from "@/lib/repository/files/variables";
import type { RuntimeServices } from "@/lib/runtime/services";

export const THING_KINDS = ["connection", "agent", "skill", "alert"] as const;
export type ThingKind = (typeof THING_KINDS)[number];
export type SettingsKindName = Exclude<ThingKind, "skill">;

/** `fields` may be shown to whoever may read the thing. `secrets` are by path. */
export type Stored = { fields: JsonObject; secrets: Map<string, string>; isUnreadable?: true };
export type Written = { fields: JsonObject; secrets: Map<string, Secret> };

/** A kind of thing that is one file. It is changed only through its own verbs. */
export type SettingsKind = {
  name: SettingsKindName;
  folder: string;
  reads: Permission;
  manages: Permission;
  /** Fields that stay as they are stored when a file leaves them out. */
  keeps: string[];
  /** Needs no server. It throws a `Refusal` that names the fields at fault. */
  read: (content: JsonObject) => Written;
  /** What a file would say. `secret` gives the text for a path. */
  write: (fields: JsonObject, secret: (path: string) => string) => JsonObject;
  /** By name, from the database, and without the sample workspace's. */
  all: (services: RuntimeServices) => Promise<Map<string, Stored>>;
  /** Checks the secrets' values, and takes those that are not given from what is stored. */
  settle?: (given: Stored, stored: Stored | undefined) => Promise<Stored>;
  save: (
    services: RuntimeServices,
    actor: Actor,
    name: string,
    next: Stored,
    stored: Stored | undefined,
  ) => Promise<unknown>;
  /** Sets `shared_with` alone, for those who do not manage it. */
  share?: (
    services: RuntimeServices,
    actor: Actor,
    input: { name: string; shared_with: string[] },
  ) => Promise<unknown>;
  remove: (services: RuntimeServices, actor: Actor, input: { name: string }) => Promise<unknown>;
  /** What is left to do for a new one, since an apply shows no secret. */
  afterCreating?: (fields: JsonObject) => Message | undefined;
};
