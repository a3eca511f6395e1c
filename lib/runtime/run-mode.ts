import type { CallOrigin } from "@/lib/calls/call";
import type { Purpose } from "@/lib/connectors/spending/spender";

export type RunPolicy = {
  /** What the log calls it. A run with none leaves no record. */
  origin: CallOrigin | undefined;
  /** Its writes are sent and what it remembers is kept. Otherwise they are only described. */
  writes: boolean;
  /** It waits for approval where its skill asks for that, and is guarded against repeats. */
  needsApproval: boolean;
  /** The conversation can stop it: by `depends_on`, or after repeated failures. */
  heedsConversation: boolean;
  /** The conversation remembers how it ended. */
  joinsConversation: boolean;
  /** It is evidence for dashboards, search and rollouts, and is traced. */
  counts: boolean;
  /** What its requests to a model are recorded as. */
  purpose: Purpose;
};

const NOTHING: RunPolicy = {
  origin: undefined,
  writes: false,
  needsApproval: false,
  heedsConversation: false,
  joinsConversation: false,
  counts: false,
  purpose: "test",
};
const WRITING = { ...NOTHING, writes: true, joinsConversation: true };
const FOR_A_MODEL = { ...WRITING, needsApproval: true, heedsConversation: true };

/** All that differs between kinds of run. */
export const RUN_POLICIES = {
  live: { ...FOR_A_MODEL, origin: "live", counts: true, purpose: "llm" },
  dry: { ...NOTHING, origin: "dry_run", heedsConversation: true, purpose: "llm" },
  // An operator who tries a skill alone, or again and again, means to, and is the one who would approve.
  try: { ...WRITING, origin: "console" },
  dry_try: { ...NOTHING, origin: "console" },
  playground: { ...FOR_A_MODEL, origin: "playground", purpose: "playground" },
  // Its conversation goes on as if the write had been made.
  dry_playground: {
    ...NOTHING,
    origin: "playground",
    heedsConversation: true,
    joinsConversation: true,
    purpose: "playground",
  },
  /** A skill's test, or a look at what a waiting call would do. */
  test: NOTHING,
  shadow: { ...NOTHING, purpose: "shadow" },
  /** A model's search or pick in an evaluation, which runs no skill. It is answered as a live one is. */
  choosing: { ...NOTHING, writes: true },
} satisfies Record<string, RunPolicy>;

export type RunMode = keyof typeof RUN_POLICIES;
