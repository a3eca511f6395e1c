/** A version alone means its latest rollout. */
export function rolloutHref({
  skill,
  id,
  version,
}: {
  skill: string;
  id?: string;
  version?: string;
}): string {
  const query = new URLSearchParams({ ...(version && { version }), ...(id && { id }) });
  return `/releases/${skill}${query.size > 0 ? `?${query}` : ""}`;
}
