import SMTPConnection from "nodemailer/lib/smtp-connection";

type Refusal = { command?: string; responseCode?: number; response?: string };
/** nodemailer has no way to send an envelope alone, so this stands in front of its commands. */
type Inside = { allowsAuth: boolean; _sendCommand(command: string, logged?: string): void };

/** A sender need not be a mailbox, so a refusal of it as a recipient counts only if it is about the login or a rule. */
function isAboutMailbox({ command, responseCode, response = "" }: Refusal): boolean {
  return command === "RCPT TO" && responseCode !== 530 && !/\b[45]\.7\.|relay|authenticat/i.test(response);
}

/** Logs in, and names an address as sender and recipient. It stops before `DATA`, so nothing is sent. */
export function tryEnvelope(
  options: SMTPConnection.Options,
  login: SMTPConnection.Credentials | undefined,
  address: string,
): Promise<void> {
  const connection = new SMTPConnection(options) as SMTPConnection & Inside;
  return new Promise<void>((resolve, reject) => {
    const sendCommand = connection._sendCommand.bind(connection);
    connection._sendCommand = (command, logged): void =>
      command === "DATA" ? resolve() : sendCommand(command, logged);
    const begin = (): void =>
      connection.send({ from: address, to: address }, "Never sent", (error) =>
        error && !isAboutMailbox(error) ? reject(error) : resolve(),
      );
    connection.on("error", reject).on("end", () => reject(new Error("It hung up.")));
    connection.connect(() =>
      login && connection.allowsAuth
        ? connection.login(login, (error) => (error ? reject(error) : begin()))
        : begin(),
    );
  }).finally(() => connection.close());
}
