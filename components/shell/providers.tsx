"use client";

import { ThemeProvider } from "next-themes";
import { Tooltip } from "radix-ui";
import { type CSSProperties, type ReactNode, useEffect } from "react";
import { Toaster } from "sonner";
import { guardHistory } from "@/components/ui/use-unsaved-guard";

const TOAST_STYLE = {
  "--normal-bg": "var(--surface)",
  "--normal-text": "var(--fg)",
  "--normal-border": "var(--line-strong)",
  fontFamily: "inherit",
} as CSSProperties;

export function Providers({ nonce, children }: { nonce?: string; children: ReactNode }): ReactNode {
  useEffect(guardHistory, []);
  return (
    <ThemeProvider attribute="class" nonce={nonce} disableTransitionOnChange>
      <Tooltip.Provider delayDuration={250} disableHoverableContent>
        {children}
      </Tooltip.Provider>
      <Toaster
        position="bottom-center"
        style={TOAST_STYLE}
        toastOptions={{ classNames: { success: "[&_svg]:text-success", error: "[&_svg]:text-danger" } }}
      />
    </ThemeProvider>
  );
}
