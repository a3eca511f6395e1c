import { difference, xor } from "es-toolkit";
import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Checkbox } from "@/components/ui/checkbox";
import { useWhyNot } from "@/components/ui/viewer";
import type { AccessSince } from "@/lib/skills/grants/access-since";
import { EVERY_AGENT } from "@/lib/skills/grants/edit-grants";
import type { AccessRestore } from "./use-access-restore";

function agents(names: string[]): string {
  return names.map((name) => (name === EVERY_AGENT ? "every agent" : name)).join(", ");
}

function users(roles: string[]): string {
  return roles.length === 0 ? "any user" : `users with the role ${roles.join(" or ")}`;
}

function changesOf({ earlier, current, removed_agents }: AccessSince): string[] {
  const granted = difference(current.allowed_agents, earlier.allowed_agents);
  const revoked = difference(earlier.allowed_agents, current.allowed_agents);
  return [
    granted.length > 0 && `Granted since: ${agents(granted)}.`,
    revoked.length > 0 && `Revoked since: ${agents(revoked)}.`,
    xor(earlier.allowed_roles, current.allowed_roles).length > 0 &&
      `It was for ${users(earlier.allowed_roles)}, and is now for ${users(current.allowed_roles)}.`,
    removed_agents.length > 0 && `Removed since, and so not granted again: ${agents(removed_agents)}.`,
  ].filter((line) => line !== false);
}

/** For a rollback's dialog. Nothing where access is as it was. */
export function AccessChanges({ result, version, isChosen, choose }: AccessRestore): ReactNode {
  const whyNot = useWhyNot("skills:grant");
  if (result && !result.ok) {
    return (
      <Callout tone="warning" title="Changes to access could not be checked">
        {result.message}
      </Callout>
    );
  }
  if (!result?.value.changed) return null;
  return (
    <Callout tone="warning" title={`Access has changed since ${version} was stable`}>
      <ul aria-label="Changes to access" className="wrap-anywhere mt-1 mb-2.5 flex flex-col gap-1">
        {changesOf(result.value).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <Checkbox
        label="Restore access too"
        hint={whyNot ?? "Otherwise it stays as it is now."}
        disabled={Boolean(whyNot)}
        checked={isChosen}
        onCheckedChange={choose}
      />
    </Callout>
  );
}
