export const MAX_FILES = 500;
/** As base64, this still fits in a skill document. */
export const MAX_FOLDER_BYTES = 7_000_000;
export const MAX_PATH_DEPTH = 10;
export const MAX_SKILL_MD_LENGTH = 600_000;
export const MAX_YAML_LENGTH = 100_000;
export const MAX_YAML_ALIASES = 100;
export const MAX_DATA_DEPTH = 64;

export type FolderSize = { files: number; bytes: number; depth: number };

export function whyTooLarge({ files, bytes, depth }: FolderSize): string | undefined {
  if (files > MAX_FILES) return `It holds more than ${MAX_FILES} files. Leave some of them out.`;
  if (bytes > MAX_FOLDER_BYTES)
    return `Its files add up to more than ${MAX_FOLDER_BYTES / 1e6} MB. Leave out the largest.`;
  if (depth > MAX_PATH_DEPTH) return `Its folders nest deeper than ${MAX_PATH_DEPTH} levels. Flatten them.`;
  return undefined;
}
