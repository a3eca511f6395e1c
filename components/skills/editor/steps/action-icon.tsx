import {
  Blocks,
  Braces,
  Code,
  Database,
  Folder,
  Globe,
  type LucideIcon,
  Mail,
  ScanText,
  Server,
  ShieldCheck,
  Sparkles,
} from "lucide-react";
import type { ReactNode } from "react";
import { type BuiltInAction, isBuiltInAction } from "@/lib/skills/steps/actions";

const ICONS: Record<BuiltInAction, LucideIcon> = {
  http: Globe,
  sql: Database,
  email: Mail,
  files: Folder,
  extract: ScanText,
  llm: Sparkles,
  mcp: Server,
  skill: Blocks,
  assert: ShieldCheck,
  template: Braces,
};

export function ActionIcon({ action, className }: { action: string; className?: string }): ReactNode {
  const Icon = isBuiltInAction(action) ? ICONS[action] : Code;
  return <Icon className={className} />;
}
