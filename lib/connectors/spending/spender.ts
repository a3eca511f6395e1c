export const PURPOSES = ["chat", "llm", "playground", "shadow", "evaluation", "test"] as const;

export type Purpose = (typeof PURPOSES)[number];

/** What an agent's own key asks for. An operator's trial must not use up the budget that its users live on. */
export const BUDGETED: Purpose[] = ["chat", "llm"];

/** Who a request to a model is for. */
export type Spender = {
  purpose: Purpose;
  /** The agent's name. */
  agent: string | null;
  /** As `Caller.userId` has it. */
  user: string | null;
  skill: string | null;
};
