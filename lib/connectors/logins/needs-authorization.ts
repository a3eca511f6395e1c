import { Failure } from "@/lib/platform/failure";

export function needsAuthorization(connections: string[]): Failure {
  return new Failure("needs_authorization", "login.needed", { named: connections, connections });
}
