"use client";

import type { ComponentProps, ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Button, type ButtonProps } from "./button";
import { buttonStyle } from "./button-style";
import { useWhyNot } from "./viewer";

type Props = ComponentProps<typeof Link> &
  Pick<ButtonProps, "variant" | "size" | "icon" | "permission" | "disabledReason">;

export function LinkButton({
  variant,
  size,
  icon,
  permission,
  disabledReason,
  className,
  children,
  ...props
}: Props): ReactNode {
  const reason = useWhyNot(permission) || disabledReason;
  if (reason) {
    return (
      <Button variant={variant} size={size} icon={icon} className={className} disabledReason={reason}>
        {children}
      </Button>
    );
  }
  return (
    <Link className={buttonStyle({ variant, size }, className)} {...props}>
      {icon}
      {children}
    </Link>
  );
}
