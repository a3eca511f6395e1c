import { confidenceOf } from "@/lib/routing/search/confidence";
import type { Question, ScoreParts } from "@/lib/routing/search/score-skill";
import type { Candidate } from "@/lib/routing/search/shortlist";

/** Two skills are neck and neck when the weaker has this share of the stronger's score. */
export const CLOSE_IN_SEARCH = 0.9;
/** An example's words and meaning are part of its own skill, which gives that a lead that no new request would. */
export const CLOSE_ON_EXAMPLE = 0.7;

/** Two skills that want one request, with their scores as search gives them now. */
export type Contest = { winner: string; loser: string; winner_score: number; loser_score: number };

function scoreOf({ totals }: Candidate): number {
  return Math.max(...totals);
}

/** Its score without the bonuses for this very request, which hide an overlap and do not end it. */
function meritOf({ totals, parts }: Candidate): number {
  return Math.max(
    ...totals.map((total, at) => {
      const { example, learned } = parts[at] as ScoreParts;
      return total - example - learned;
    }),
  );
}

function bestClause({ totals }: Candidate): number {
  const clauses = totals.slice(1);
  return clauses.indexOf(Math.max(...clauses));
}

function fits(question: Question, candidate: Candidate): boolean {
  const score = scoreOf(candidate);
  return (
    confidenceOf(question, { candidate, score, passage: candidate.totals.indexOf(score), served: 0 }) >= 1
  );
}

/** Both must fit, and fit the same part: two skills that each serve half of a request do not compete. */
export function competes(question: Question, leader: Candidate, rival: Candidate, share: number): boolean {
  return (
    rival.entry !== leader.entry &&
    meritOf(rival) >= share * meritOf(leader) &&
    bestClause(rival) === bestClause(leader) &&
    fits(question, rival)
  );
}

/** A first result that the agent passed over is a rival until the chosen skill clearly beats it on merit. */
export function isInTheWay(passedOver: Candidate, chosen: Candidate): boolean {
  return scoreOf(passedOver) > Math.max(0, CLOSE_IN_SEARCH * meritOf(chosen));
}

/** A tie goes to the first name, as it does in search. */
export function contestOf(a: Candidate, b: Candidate): Contest {
  const lead = scoreOf(a) - scoreOf(b);
  const [winner, loser] = lead > 0 || (lead === 0 && a.entry.key < b.entry.key) ? [a, b] : [b, a];
  return {
    winner: winner.entry.definition.name,
    loser: loser.entry.definition.name,
    winner_score: scoreOf(winner),
    loser_score: scoreOf(loser),
  };
}
