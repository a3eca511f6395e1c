"use client";

import { LoaderCircle, Search } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { cn } from "./cn";
import { Input } from "./input";
import { FIRST_PAGE, useUrlState } from "./use-url-state";

const PAUSE_MS = 250;

type Props = { label: string; param?: string; placeholder?: string; className?: string };

export function SearchFilter({ label, param = "q", placeholder, className }: Props): ReactNode {
  const url = useUrlState(param);
  const inUrl = url.values[param] ?? "";
  const [text, setText] = useState(inUrl);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  // Follows the URL (Back, Clear filters), but never over what is still being typed.
  useEffect(() => {
    if (!url.pending && !timer.current) setText((typed) => (typed.trim() === inUrl ? typed : inUrl));
  }, [inUrl, url.pending]);
  useEffect(() => () => clearTimeout(timer.current), []);

  function type(typed: string): void {
    setText(typed);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      timer.current = undefined;
      url.set({ ...FIRST_PAGE, [param]: typed.trim() });
    }, PAUSE_MS);
  }

  const Icon = url.pending ? LoaderCircle : Search;
  return (
    <div className={cn("relative w-full sm:w-64", className)}>
      <Icon
        className={cn(
          "pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted",
          url.pending && "animate-spin",
        )}
      />
      <Input
        type="search"
        aria-label={label}
        placeholder={placeholder ?? label}
        maxLength={200}
        value={text}
        onChange={(event) => type(event.target.value)}
        className="pl-8"
      />
    </div>
  );
}
