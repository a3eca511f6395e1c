import { signOut } from "next-auth/react";
import { toast } from "sonner";
import { UNREACHABLE } from "@/components/ui/use-action";

export function signOutTo(path: string): void {
  signOut({ redirect: false }).then(
    () => location.assign(path),
    () => toast.error(UNREACHABLE.message),
  );
}
