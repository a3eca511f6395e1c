import { X } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { removeAliasAction } from "@/app/(console)/routing/actions";
import { IconButton } from "@/components/ui/icon-button";
import { useAction } from "@/components/ui/use-action";

export function AliasChip({ alias, tag }: { alias: string; tag: string }): ReactNode {
  const router = useRouter();
  const remove = useAction(removeAliasAction, {
    success: `${alias} is no longer an alias`,
    onFailure: () => router.refresh(),
  });
  return (
    <span className="wrap-anywhere inline-flex items-center rounded bg-hover pl-2 text-xs">
      {alias}
      <IconButton
        size="sm"
        className="size-6"
        label={`Remove alias ${alias}`}
        icon={<X />}
        permission="skills:publish"
        pending={remove.pending}
        onClick={() => remove.run({ alias, if_match: { [alias]: tag } })}
      />
    </span>
  );
}
