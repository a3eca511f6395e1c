import type { SkillDefinition } from "@/lib/skills/document";

const PREFIX = /^skillyard:\/\/[\w-]+\//;

/** Skillyard serves these itself, so a server's address of this kind always collides. */
export function isOwnAddress(address: string): boolean {
  return /^(artifact|skill|skillyard):/i.test(address);
}

/** Where a resource or a template is served when its own address is taken. */
export function prefixedAddress(connection: string, address: string): string {
  return `skillyard://${connection}/${address}`;
}

/** Empty for one that is served under its own address. */
export function prefixOf(address: string): string {
  return PREFIX.exec(address)?.[0] ?? "";
}

export function addressOnServer(address: string): string {
  return address.replace(PREFIX, "");
}

/** Clients that parse an address send it back in this form. */
export function parsedAddress(address: string): string {
  return URL.canParse(address) ? new URL(address).href : address;
}

/** As a server that decodes more than once would read it. */
export function fullyDecoded(address: string, rounds = 8): string {
  const decoded = address.replace(/(%[0-9a-f]{2})+/gi, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.slice(1).split("%"), (hex) => Number.parseInt(hex, 16))),
  );
  return decoded === address || rounds === 1 ? decoded : fullyDecoded(decoded, rounds - 1);
}

/** One spelling for all that a lenient server might take for the same address. */
export function looseAddress(address: string): string {
  return fullyDecoded(parsedAddress(address).replace(/#.*/s, ""))
    .normalize()
    .toLowerCase()
    .replace(/[/\\]+/g, "/")
    .replace(/\/(?=\?|$)/, "");
}

export function isServedAlike(
  { serve_as: one }: SkillDefinition,
  { serve_as: other }: SkillDefinition,
): boolean {
  return one?.kind === other?.kind && one?.address === other?.address;
}
