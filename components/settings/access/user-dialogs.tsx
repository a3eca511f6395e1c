"use client";

import { type ReactNode, useState } from "react";
import {
  changeUserAction,
  removeUserAction,
  resetPasswordAction,
} from "@/app/(console)/settings/users/actions";
import { Checkbox } from "@/components/ui/checkbox";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { FormDialog } from "@/components/ui/form-dialog";
import { StaleNotice } from "@/components/ui/stale-notice";
import { useAction } from "@/components/ui/use-action";
import { useGuardedAction } from "@/components/ui/use-guarded-action";
import { ACCOUNT_ROLES } from "@/lib/access/permissions";
import type { User } from "@/lib/access/users/user";
import { NewPasswordField } from "./new-password-field";
import { RoleField } from "./role-field";

type Props = { user: User; onClose: () => void };

export function ChangeRoleDialog({ user, onClose }: Props): ReactNode {
  const [role, setRole] = useState(user.role);
  const [keep_tokens, setKeepTokens] = useState(false);
  const change = useGuardedAction(changeUserAction, {
    opened: { role: user.role },
    quiet: true,
    success: "Role changed",
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Change ${user.name}'s role`}
      description="It applies from their next request."
      submitLabel="Change role"
      action={change}
      onSubmit={() => change.run({ id: user.id, role, keep_tokens })}
      onClose={onClose}
    >
      <RoleField roles={ACCOUNT_ROLES} value={role} onChange={setRole} />
      {user.role === "admin" && role !== "admin" && (
        <Checkbox
          label="Keep their API tokens"
          hint="Those above the new role are otherwise revoked."
          checked={keep_tokens}
          onCheckedChange={setKeepTokens}
        />
      )}
      <StaleNotice change={change.theirChange} />
    </FormDialog>
  );
}

export function ResetPasswordDialog({ user, onClose }: Props): ReactNode {
  const [password, setPassword] = useState("");
  const reset = useAction(resetPasswordAction, {
    quiet: true,
    success: "Password reset",
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Reset ${user.name}'s password`}
      description="They are signed out everywhere, and their apps are disconnected. Pass the new password on yourself."
      submitLabel="Reset password"
      action={reset}
      onSubmit={() => reset.run({ id: user.id, password })}
      onClose={onClose}
    >
      <NewPasswordField
        label="New password"
        error={reset.errorAt("password")}
        value={password}
        onChange={({ target }) => setPassword(target.value)}
      />
    </FormDialog>
  );
}

export function RemoveUserDialog({ user, onClose }: Props): ReactNode {
  const [keep_tokens, setKeepTokens] = useState(false);
  const remove = useAction(removeUserAction, { success: `Removed ${user.email}`, onSuccess: onClose });
  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      title={`Remove ${user.name}?`}
      description={`${user.email} is signed out at once.`}
      confirmLabel="Remove user"
      pending={remove.pending}
      onConfirm={() => remove.run({ id: user.id, keep_tokens })}
    >
      <Checkbox
        label="Keep their API tokens"
        hint="Those that they made are otherwise revoked, and scripts that use them stop."
        checked={keep_tokens}
        onCheckedChange={setKeepTokens}
      />
    </ConfirmDialog>
  );
}
