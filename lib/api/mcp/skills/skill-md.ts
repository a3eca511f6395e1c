import { dump } from "js-yaml";
import { shorten } from "@/lib/platform/shorten";
import type { Release } from "@/lib/routing/catalogue-skill";

/** The Agent Skills format allows only lower-case letters, digits and single hyphens. */
export function portableName(name: string): string {
  return (
    name
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "skill"
  );
}

function oneLine(value: unknown, maxLength: number): string | undefined {
  const text = typeof value === "string" ? value.replace(/[\s\p{Cc}]+/gu, " ").trim() : "";
  return shorten(text.toWellFormed(), maxLength) || undefined;
}

/** An instruction skill as a SKILL.md that keeps to the Agent Skills format, however it was written. */
export function skillMd({ version, definition }: Release): string {
  const { name, description, instructions, not_for, metadata } = definition;
  const frontmatter = {
    name: portableName(name),
    description: oneLine(description, 1_024) ?? name,
    license: oneLine(metadata.license, 500),
    compatibility: oneLine(metadata.compatibility, 500),
    metadata: { version },
  };
  const unsaid = not_for.filter((phrase) => !instructions.includes(phrase));
  const body = [
    instructions.trimEnd() || description,
    ...(unsaid.length > 0 ? [`## Do not use for\n\n- ${unsaid.join("\n- ")}`] : []),
  ];
  return `---\n${dump(frontmatter, { lineWidth: -1, quoteStyle: "double" })}---\n\n${body.join("\n\n")}\n`;
}
