import {
  Activity,
  Blocks,
  Bot,
  Coins,
  FlaskConical,
  GitPullRequestArrow,
  HeartPulse,
  LayoutDashboard,
  type LucideIcon,
  Mail,
  MessagesSquare,
  Plug,
  Rocket,
  Route,
  ScrollText,
  Settings,
  ShieldCheck,
} from "lucide-react";

export type Destination = { href: string; label: string };

export const SETTINGS_TABS: Destination[] = [
  { href: "/settings/users", label: "Users" },
  { href: "/settings/teams", label: "Teams" },
  { href: "/settings/tokens", label: "API tokens" },
  { href: "/settings/sign-ins", label: "Connected apps" },
  { href: "/settings/roles", label: "Roles" },
  { href: "/settings/runtime", label: "Runtime" },
  { href: "/settings/search", label: "Search" },
  { href: "/settings/folder", label: "Skills folder" },
  { href: "/settings/alerts", label: "Alerts" },
  { href: "/settings/data", label: "Data" },
];

export const HEALTH_TABS: Destination[] = [
  { href: "/health/zombies", label: "Zombies" },
  { href: "/health/overlap", label: "Overlap" },
  { href: "/health/demand", label: "Unmet demand" },
  { href: "/health/quality", label: "Quality" },
];

export const EVALUATION_TABS: Destination[] = [
  { href: "/evaluations", label: "Evaluations" },
  { href: "/evaluations/cases", label: "Cases" },
  { href: "/evaluations/improvements", label: "Improvements" },
];

/** The sidebar and the command palette both come from this list. `pages` are in the palette alone. */
export const NAVIGATION: (Destination & { icon: LucideIcon; pages?: Destination[] })[] = [
  { href: "/", label: "Overview", icon: LayoutDashboard },
  {
    href: "/skills",
    label: "Skills",
    icon: Blocks,
    pages: [
      { href: "/skills/~import", label: "Import skills" },
      { href: "/skills/~bind", label: "Bind skills to an executor" },
    ],
  },
  { href: "/health", label: "Health", icon: HeartPulse, pages: HEALTH_TABS },
  { href: "/playground", label: "Playground", icon: MessagesSquare },
  { href: "/evaluations", label: "Evaluations", icon: FlaskConical, pages: EVALUATION_TABS.slice(1) },
  { href: "/releases", label: "Releases", icon: Rocket },
  { href: "/routing", label: "Routing", icon: Route },
  { href: "/agents", label: "Agents", icon: Bot },
  { href: "/connections", label: "Connections", icon: Plug },
  { href: "/calls", label: "Calls", icon: Activity },
  { href: "/usage", label: "Usage", icon: Coins },
  { href: "/approvals", label: "Approvals", icon: ShieldCheck },
  { href: "/requests", label: "Requests", icon: GitPullRequestArrow },
  { href: "/outbox", label: "Outbox", icon: Mail },
  { href: "/audit", label: "Audit", icon: ScrollText },
  {
    href: "/settings",
    label: "Settings",
    icon: Settings,
    pages: [...SETTINGS_TABS, { href: "/account", label: "Your account" }],
  },
];
