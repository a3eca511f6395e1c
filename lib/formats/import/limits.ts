export const MAX_UNPACKED_BYTES = 200_000_000;
/** Of a tool list or an OpenAPI document. */
export const MAX_NESTING = 100;
/** Each takes some 50 bytes of memory, from as little as 3 of text. */
export const MAX_CONTAINERS = 4_000_000;
/** How many characters a file's YAML aliases may add to it. */
export const MAX_ALIAS_GROWTH = 10_000_000;
export const MAX_YAML_MEMORY_MB = 1_024;
