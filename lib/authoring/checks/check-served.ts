import { isSpecType } from "@modelcontextprotocol/server";
import type { FieldProblem } from "@/lib/platform/refusal";
import type { Catalogue } from "@/lib/routing/catalogue";
import { servedAt } from "@/lib/routing/served-skills";
import type { ServeAs, SkillDefinition } from "@/lib/skills/document";
import { ownApproval } from "@/lib/skills/effect";
import { skillKey } from "@/lib/skills/find-skill";
import { isOwnAddress, prefixOf } from "@/lib/skills/served/address";
import { isAddressTemplate } from "@/lib/skills/served/address-template";
import { listedAs } from "@/lib/skills/served/listed-as";

const IS_VALID = {
  resource: isSpecType.Resource,
  template: isSpecType.ResourceTemplate,
  prompt: isSpecType.Prompt,
};

function whyNoAddress({ kind, address }: ServeAs): string | undefined {
  if (kind === "prompt") return undefined;
  if (isOwnAddress(address) && !prefixOf(address))
    return "Skillyard serves this scheme itself. Pick another.";
  return kind === "template" && !isAddressTemplate(address)
    ? "Use a URI template that starts with its scheme, such as notes://{id}."
    : undefined;
}

/** A client refuses a whole list for one malformed item. */
export function checkListing(definition: SkillDefinition): FieldProblem[] {
  const { serve_as } = definition;
  if (!serve_as) return [];
  const message = whyNoAddress(serve_as);
  if (message) return [{ path: "serve_as.address", message }];
  return IS_VALID[serve_as.kind](listedAs(definition, serve_as))
    ? []
    : [
        {
          path: "serve_as.listing",
          message: `A field has a type that MCP does not allow a ${serve_as.kind}.`,
        },
      ];
}

export function checkServing(catalogue: Catalogue, definition: SkillDefinition): FieldProblem[] {
  const { name, serve_as } = definition;
  if (!serve_as) return [];
  const problems: FieldProblem[] = [];
  if (catalogue.bindingOf(definition).effect !== "read" || ownApproval(definition) !== "none") {
    const message = `Clients fetch a ${serve_as.kind} without asking, so it must only read, with no approval.`;
    problems.push({ path: "serve_as", message });
  }
  const rival = servedAt(catalogue, serve_as).find(
    ({ skill }) => skill.state !== "archived" && skillKey(skill.name) !== skillKey(name),
  );
  if (rival) {
    const message = `"${rival.skill.name}" is served there. Archive it, or pick another address.`;
    problems.push({ path: "serve_as.address", message });
  }
  return problems;
}
