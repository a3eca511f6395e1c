import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type ParsedMail, simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

/** An SMTP server on loopback that keeps what it receives. It asks for no login. */
export async function startMailServer() {
  const mails: ParsedMail[] = [];
  const replies: (number | undefined)[] = [];
  const smtp = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    onData: async (stream, _session, done) => {
      mails.push(await simpleParser(stream));
      const responseCode = replies.shift();
      done(responseCode && Object.assign(new Error("Not now"), { responseCode }));
    },
  }).on("error", () => {});
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  return {
    port: (smtp.server.address() as AddressInfo).port,
    mails,
    /** The codes with which it refuses the next messages. Undefined accepts one. */
    replies,
    close: () => new Promise((resolve) => smtp.close(resolve)),
  };
}

export type MailServer = Awaited<ReturnType<typeof startMailServer>>;
