import { useEffect, useState } from "react";
import { inspectFilesAction } from "@/app/(console)/skills/code-actions";
import { UNREACHABLE } from "@/components/ui/use-action";
import type { FilesInspection } from "@/lib/authoring/inspect-files";
import type { SkillDocument } from "@/lib/skills/document";
import { textFiles } from "@/lib/skills/steps/actions";
import { hasCode, isCodeFile, REQUIREMENTS } from "./code-file";

const PAUSE_MS = 400;
const NO_CODE: FilesInspection = { exports: [], problems: [] };

/** What the server makes of the code, a moment after the last edit. */
export function useInspection({ files, entry, shared_files }: SkillDocument): FilesInspection {
  const [inspection, setInspection] = useState(NO_CODE);
  const isCoded = hasCode({ files, entry });

  useEffect(() => {
    if (!isCoded) return;
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const importable = Object.entries(textFiles({ files })).filter(
        ([path]) => isCodeFile(path) || path.endsWith(".json") || path === REQUIREMENTS,
      );
      const result = await inspectFilesAction({
        files: Object.fromEntries(importable),
        entry,
        shared_files,
      }).catch(() => UNREACHABLE);
      if (!isCurrent || !result.ok) return;
      const { exports, problems } = result.value;
      // Code that does not parse exports nothing, but its functions are still there.
      setInspection((last) => ({
        exports: exports.length === 0 && problems.length > 0 ? last.exports : exports,
        problems,
      }));
    }, PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [files, entry, shared_files, isCoded]);

  return isCoded ? inspection : NO_CODE;
}
