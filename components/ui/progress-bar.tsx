import type { ComponentProps, ReactNode } from "react";

export function ProgressBar(props: ComponentProps<"progress"> & { "aria-label": string }): ReactNode {
  return (
    <progress
      className="h-1.5 w-48 overflow-hidden rounded-full bg-line-strong [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-line-strong [&::-webkit-progress-value]:bg-accent"
      {...props}
    />
  );
}
