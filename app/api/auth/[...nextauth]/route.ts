import type { NextRequest } from "next/server";
import NextAuth from "next-auth";
import { authOptions } from "@/app/_server/auth-options";

type Context = { params: Promise<{ nextauth: string[] }> };

async function handle(request: NextRequest, context: Context): Promise<Response> {
  const startsSignOn = (await context.params).nextauth.join("/") === "signin/oidc";
  return NextAuth(request, context, await authOptions({ startsSignOn }));
}

export { handle as GET, handle as POST };
