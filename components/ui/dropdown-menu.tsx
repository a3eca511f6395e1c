"use client";

import { DropdownMenu as Primitive } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { Link } from "@/components/ui/link";
import type { Permission } from "@/lib/access/permissions";
import { cn } from "./cn";
import { useWhyNot } from "./viewer";

export type MenuItem = {
  label: string;
  icon?: ReactNode;
  href?: string;
  onSelect?: () => void;
  danger?: boolean;
  permission?: Permission;
  disabledReason?: string | false | null;
};

function Item({ label, icon, href, onSelect, danger, permission, disabledReason }: MenuItem): ReactNode {
  const reason = useWhyNot(permission) || disabledReason;
  const content = (
    <>
      {icon && <span className={cn("mt-0.5", !danger && "text-muted")}>{icon}</span>}
      <span className="min-w-0">
        {label}
        {reason && <span className="block text-xs">{reason}</span>}
      </span>
    </>
  );
  return (
    <Primitive.Item
      asChild
      // Radix skips disabled items, and then a screen reader would never hear the reason.
      aria-disabled={reason ? true : undefined}
      onSelect={(event) => (reason ? event.preventDefault() : onSelect?.())}
      className={cn(
        "flex cursor-pointer items-start gap-2 rounded-md px-2 py-1.5 outline-none data-highlighted:bg-hover",
        danger && "text-danger",
        reason && "cursor-not-allowed text-muted",
      )}
    >
      {href && !reason ? <Link href={href}>{content}</Link> : <div>{content}</div>}
    </Primitive.Item>
  );
}

type Props = { trigger: ReactElement; items: (MenuItem | "separator")[]; align?: "start" | "end" };

export function DropdownMenu({ trigger, items, align = "end" }: Props): ReactNode {
  return (
    <Primitive.Root modal={false}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="z-50 max-h-(--radix-dropdown-menu-content-available-height) min-w-48 max-w-72 overflow-y-auto rounded-lg border bg-surface p-1 shadow-lg outline-none"
        >
          {items.map((item, index) =>
            item === "separator" ? (
              // biome-ignore lint/suspicious/noArrayIndexKey: a separator is nothing but its position
              <Primitive.Separator key={index} className="-mx-1 my-1 border-t" />
            ) : (
              <Item key={item.label} {...item} />
            ),
          )}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
