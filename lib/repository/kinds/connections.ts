import { isDeepStrictEqual } from "node:util";
import { mapValues, omit, omitBy, pick } from "es-toolkit/object";
import { DEFAULT_TEAM } from "@/lib/access/teams/membership";
import { secretsOf } from "@/lib/authoring/export/hide-secrets";
import { SECRET_NAME } from "@/lib/connectors/http/settings";
import { keepSecrets } from "@/lib/connectors/keep-secrets";
import {
  type ConnectionSettings,
  connectionSettingsSchema,
  HIDDEN,
  hiddenFields,
  kindOf,
  withoutSecrets,
} from "@/lib/connectors/kinds";
import { withRealFolders } from "@/lib/connectors/mcp/command/check-folders";
import { secretsWithin } from "@/lib/connectors/mcp/command/secrets";
import { ownershipSchema, shareConnection } from "@/lib/connectors/ownership";
import { removeConnection } from "@/lib/connectors/remove-connection";
import { saveConnection } from "@/lib/connectors/save-connection";
import { isJsonObject, type JsonObject, mapStrings } from "@/lib/platform/json";
import { sayAt } from "@/lib/platform/message";
import { checkInput, invalidInput, parseInput } from "@/lib/platform/refusal";
import { escapeVariables, fill, Marks, secretOf } from "@/lib/repository/files/variables";
import type { SettingsKind, Stored, Written } from "./kind";

/** `$NAME`, `${NAME:-x}` and the like, which would be sent as they stand. */
const OTHER_SPELLING = /(^|\s)\$[A-Z_]|\$\{(?![A-Za-z_]\w*\})/;

const OWNERSHIP = ownershipSchema.keyof().options;
const UNWRITTEN: JsonObject = { headers: {}, query: {}, team: DEFAULT_TEAM, shared_with: [] };

function split(settings: ConnectionSettings, ownership: object): Stored {
  const fields = JSON.parse(JSON.stringify({ ...withoutSecrets(settings), ...ownership }));
  return { fields, secrets: hiddenFields(settings) };
}

/** A secret that it lacks is left as the placeholder. */
export function joinSettings({ fields, secrets }: Stored): ConnectionSettings {
  const settings = omit(fields, OWNERSHIP) as ConnectionSettings;
  return kindOf(settings).mapHidden(settings, (_hidden, path) => secrets.get(path) ?? HIDDEN);
}

/** In a command's arguments, these name its own variables. */
function ownVariables({ env }: JsonObject, field: string): string[] {
  return field === "args" && isJsonObject(env) ? Object.keys(env) : [];
}

/** A header such as `Accept` is hidden like the others, but may stand in a file. */
function isHarmless(settings: ConnectionSettings, path: string, value: string): boolean {
  const [, group, name = ""] = /^(headers|query|env)\.(.*)/s.exec(path) ?? [];
  if (!group || value === HIDDEN || OTHER_SPELLING.test(value)) return false;
  if (group !== "env") return !SECRET_NAME.test(name) && secretsWithin(value).length === 0;
  return secretsOf({ ...settings, args: [], env: { [name]: value } } as ConnectionSettings).length === 0;
}

function read(content: JsonObject): Written {
  const marks = new Marks();
  const marked = mapValues(omit(content, OWNERSHIP) as JsonObject, (value, field) =>
    mapStrings(value, (text) =>
      fill(text, (name) =>
        ownVariables(content, String(field)).includes(name) ? `\${${name}}` : marks.for(`\${${name}}`),
      ),
    ),
  );
  const misplacedIn = (fields: JsonObject): string[] =>
    Object.entries(fields).flatMap(([field, value]) => (Marks.areIn(value) ? field : []));
  const checked = checkInput(connectionSettingsSchema, marked);
  if (!checked.ok) {
    const withVariable = misplacedIn(marked);
    throw invalidInput(
      checked.problems.map((problem) =>
        withVariable.includes(problem.path) && problem.code !== "input.unknown_field"
          ? sayAt(problem.path, "repository.variable_misplaced")
          : problem,
      ),
    );
  }
  const { team, shared_with = [] } = parseInput(ownershipSchema, content);
  const { fields, secrets } = split(checked.value, { team, shared_with: shared_with.toSorted() });
  const problems = [
    ...misplacedIn(fields).map((field) => sayAt(field, "repository.variable_misplaced")),
    ...[...secrets].flatMap(([path, value]) =>
      Marks.areIn(value) || isHarmless(checked.value, path, value)
        ? []
        : sayAt(path, "repository.secret_written"),
    ),
  ];
  if (problems.length > 0) throw invalidInput(problems);
  return {
    fields,
    secrets: new Map(
      [...secrets].map(([path, value]) => [path, secretOf(marks.restore(escapeVariables(value)))]),
    ),
  };
}

function write(fields: JsonObject, secret: (path: string) => string): JsonObject {
  const marks = new Marks();
  const settings = fields as ConnectionSettings;
  const marked = kindOf(settings).mapHidden(settings, (_hidden, path) =>
    marks.for(secret(path)),
  ) as JsonObject;
  const said = omitBy(marked, (value, field) => isDeepStrictEqual(value, UNWRITTEN[field]));
  return marks.restore(
    mapValues(said as JsonObject, (value, field) =>
      mapStrings(value, (text) => escapeVariables(text, ownVariables(fields, String(field)))),
    ),
  );
}

export const connections: SettingsKind = {
  name: "connection",
  folder: "_connections",
  reads: "library:read",
  manages: saveConnection.access,
  keeps: ["team"],
  read,
  write,
  all: async ({ db, vault }) => {
    const rows = await db.connection.findMany({ where: { isSample: false }, orderBy: { name: "asc" } });
    return new Map(
      rows.map(({ name, type, team, sharedWith, sealed }) => {
        const ownership = { team, shared_with: sharedWith.toSorted() };
        const settings = vault.open<ConnectionSettings>(sealed);
        return [
          name,
          settings
            ? split(settings, ownership)
            : { fields: { type, ...ownership }, secrets: new Map(), isUnreadable: true },
        ];
      }),
    );
  },
  settle: async (given, stored) => {
    const filled = parseInput(connectionSettingsSchema, joinSettings(given));
    const before = stored && !stored.isUnreadable ? joinSettings(stored) : undefined;
    const settled = split(keepSecrets(await withRealFolders(filled), before), pick(given.fields, OWNERSHIP));
    // An argument is hidden only if it looks like a secret.
    const shown = [...given.secrets.keys()].filter((path) => !settled.secrets.has(path));
    if (shown.length > 0) throw invalidInput(shown.map((path) => sayAt(path, "repository.secret_shown")));
    return settled;
  },
  save: (services, actor, name, next, stored) =>
    saveConnection(services, actor, {
      name,
      settings: { ...joinSettings(next), ...pick(next.fields, OWNERSHIP) },
      create_only: !stored,
    }),
  share: shareConnection,
  remove: removeConnection,
};
