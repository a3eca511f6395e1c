/** The `team` in an address that filters nothing. A team that is itself named "all" keeps its name. */
export function allTeams(teams: { name: string }[]): string {
  return teams.some(({ name }) => name === "all") ? "*" : "all";
}
