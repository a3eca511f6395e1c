"use client";

import { Check, ChevronsUpDown, LogOut, Monitor, Moon, Sun, UserRound } from "lucide-react";
import { useTheme } from "next-themes";
import type { ReactNode } from "react";
import { signOutTo } from "@/components/sign-in/sign-out";
import { DropdownMenu } from "@/components/ui/dropdown-menu";
import { useViewer } from "@/components/ui/viewer";

const THEMES = [
  { id: "system", label: "System theme", icon: <Monitor /> },
  { id: "light", label: "Light theme", icon: <Sun /> },
  { id: "dark", label: "Dark theme", icon: <Moon /> },
];

export function UserMenu(): ReactNode {
  const { name, role } = useViewer();
  const { theme, setTheme } = useTheme();
  return (
    <DropdownMenu
      align="start"
      trigger={
        <button
          type="button"
          className="flex w-full items-center gap-2.5 rounded-md p-2 text-left hover:bg-hover"
        >
          <span className="sr-only">User menu:</span>
          <span
            aria-hidden
            className="grid size-7 shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-accent text-xs uppercase"
          >
            {[...name][0]}
          </span>
          <span className="min-w-0 flex-1">
            <span className="block truncate font-medium">{name}</span>
            <span className="block text-muted text-xs capitalize">{role}</span>
          </span>
          <ChevronsUpDown className="size-3.5 text-muted" />
        </button>
      }
      items={[
        { label: "Your account", icon: <UserRound />, href: "/account" },
        "separator",
        ...THEMES.map(({ id, label, icon }) => ({
          label,
          icon: id === theme ? <Check className="text-accent" /> : icon,
          onSelect: () => setTheme(id),
        })),
        "separator",
        { label: "Sign out", icon: <LogOut />, onSelect: () => signOutTo("/sign-in") },
      ]}
    />
  );
}
