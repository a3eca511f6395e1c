export const ROUTING = {
  "embedding.bad_model": 'Name a hub model or a folder, or say "{none}".',
  "embedding.set_by_environment": "SKILLYARD_EMBEDDING_MODEL chooses the model. Unset it and restart to choose one here.",
  "hidden.across_sample": "Sample skills are for sample agents alone, and those get no others.",
  "hidden.archived": "It is archived.",
  "hidden.disabled": "It is disabled.",
  "hidden.missing_role": "{isOwn, select, true {It} other {It calls {skill}, which}} needs a user with the role {roles}.{canClaim, select, true {} other { This agent was given no such role.}}",
  "hidden.not_granted": "It is not granted to this agent.",
  "hidden.successor_hidden": "It is deprecated, and this agent cannot use its successor.",
  "hidden.unpublished": "It has no published version.",
  "search.empty": "Say what the user wants to do.",
  "search.too_long": "Use at most 100,000 characters. Send the user's request, not the whole conversation.",
  "skill.not_visible": "This agent has no skill of that name. GET /api/v1/tools lists the ones it has.",
} as const;
