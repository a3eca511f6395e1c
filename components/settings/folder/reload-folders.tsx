"use client";

import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { reloadFoldersAction } from "@/app/(console)/settings/folder/actions";
import { Button } from "@/components/ui/button";
import { useAction } from "@/components/ui/use-action";

export function ReloadFolders(): ReactNode {
  const reload = useAction(reloadFoldersAction, { success: "Reloaded the skills folder" });
  return (
    <Button
      icon={<RefreshCw />}
      permission="skills:publish"
      pending={reload.pending}
      onClick={() => reload.run()}
    >
      Reload
    </Button>
  );
}
