import { z } from "zod";

const names = z.array(z.string());

export const accessChangeSchema = z.object({
  granted: names,
  revoked: names,
  roles_added: names,
  roles_removed: names,
});

export type AccessChange = z.output<typeof accessChangeSchema>;

export function listNames(list: string[]): string {
  return list.map((name) => (name === "*" ? 'every agent ("*")' : name)).join(", ");
}

export function describeAccessChange({ granted, revoked, roles_added, roles_removed }: AccessChange): string {
  const parts: [string, string[]][] = [
    ["Granted to", granted],
    ["Revoked from", revoked],
    ["Roles added:", roles_added],
    ["Roles removed:", roles_removed],
  ];
  return parts.flatMap(([words, list]) => (list.length > 0 ? `${words} ${listNames(list)}.` : [])).join(" ");
}
