export const SAMPLE = {
  "sample.busy": "The sample workspace is being {state, select, removing {removed} other {installed}}. Wait for that: it takes under a minute.",
  "sample.cut_off": "The server stopped before it had finished.",
  "sample.installed": "The sample workspace is installed already. Remove it first to get a fresh one.",
  "sample.need": "{skill} uses {used}",
  "sample.need_of_alert": "the alert destination {name} uses {connection}",
  "sample.needed": "The sample workspace is still needed: {needs}. Change, archive or remove those first. Nothing was removed.",
  "sample.not_found": "There is no sample workspace to remove.",
  "sample.removal_unfinished": "Its removal did not finish.",
} as const;
