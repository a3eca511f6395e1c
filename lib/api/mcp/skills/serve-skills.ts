import type { Resource } from "@modelcontextprotocol/server";
import type { Skill, SkillReadResult } from "@modelcontextprotocol/server/ext/skills";
import mime from "mime";
import type { Exchange } from "@/lib/api/mcp/exchange";
import { pageOfSkills } from "@/lib/api/mcp/page-of-skills";
import type { Release } from "@/lib/routing/catalogue-skill";
import { chooseRelease } from "@/lib/routing/choose-release";
import { findVisible } from "@/lib/routing/visibility";
import { parseUrl } from "@/lib/skills/parse-url";
import { decoded, packageSkill, type SkillPackage } from "./package-skill";

async function pageOfPackages(
  exchange: Exchange,
  cursor: string | undefined,
): Promise<{ packages: SkillPackage[]; nextCursor?: string }> {
  // A host puts every listed skill before the model, which is what search mode is there to avoid.
  if (exchange.mode === "search") return { packages: [] };
  const { releases, nextCursor } = pageOfSkills(exchange, "instructions", cursor);
  const packages = await Promise.all(releases.map((release) => packageSkill(release, exchange.services.log)));
  return { packages: packages.filter((found) => found !== undefined), nextCursor };
}

async function packageAt({ services, caller }: Exchange, uri: string): Promise<SkillPackage | undefined> {
  const skill = findVisible(services.catalogue, parseUrl(uri)?.hostname ?? "", caller);
  return skill && packageSkill(chooseRelease(services, skill, caller), services.log);
}

function pathIn({ root }: SkillPackage, uri: string): string | undefined {
  try {
    return uri.startsWith(root) ? decodeURIComponent(uri.slice(root.length)) : undefined;
  } catch {
    return undefined;
  }
}

function mimeTypeOf(path: string, isText: boolean): string {
  const type = mime.getType(path);
  // The registry knows .ts as video.
  if (isText) return type && !type.startsWith("video/") ? type : "text/plain";
  return type ?? "application/octet-stream";
}

function resourcesOf(found: SkillPackage): Resource[] {
  const { uri: main, frontmatter, resources } = found.entry;
  return (resources === "dynamic" ? [] : resources).map(({ uri, size }) => {
    const path = pathIn(found, uri) ?? "";
    const { name, description } = frontmatter;
    const label = uri === main ? { name, description } : { name: `${name}/${path}` };
    return { uri, ...label, size, mimeType: mimeTypeOf(path, typeof found.files.get(path) === "string") };
  });
}

export async function listSkills(
  exchange: Exchange,
  cursor: string | undefined,
): Promise<{ skills: Skill[]; nextCursor?: string }> {
  const { packages, nextCursor } = await pageOfPackages(exchange, cursor);
  return { skills: packages.map(({ entry }) => entry), nextCursor };
}

export async function filesOfSkill({ services }: Exchange, release: Release): Promise<Resource[]> {
  const found = await packageSkill(release, services.log);
  return found ? resourcesOf(found) : [];
}

export async function getSkill(exchange: Exchange, uri: string): Promise<Skill | undefined> {
  const entry = (await packageAt(exchange, uri))?.entry;
  return entry?.uri === uri ? entry : undefined;
}

export async function readSkillFile(exchange: Exchange, uri: string): Promise<SkillReadResult | undefined> {
  const found = await packageAt(exchange, uri);
  const path = (found && pathIn(found, uri)) ?? "";
  const stored = found?.files.get(path);
  if (stored === undefined) return undefined;
  const content = decoded(stored);
  return typeof content === "string"
    ? { text: content, mimeType: mimeTypeOf(path, true) }
    : { bytes: content, mimeType: mimeTypeOf(path, false) };
}
