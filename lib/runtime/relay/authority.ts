import "reflect-metadata";
import { KeyObject, webcrypto } from "node:crypto";
import { isIP } from "node:net";
import { createSecureContext, type SecureContext } from "node:tls";
import * as x509 from "@peculiar/x509";
import { LRUCache } from "lru-cache";
import { DAY_MS } from "@/lib/platform/time-range";

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const NAME = "CN=Skillyard relay";
const DAYS = { authority: 3_650, host: 90 };

export type Authority = { certificate: string; contextFor: (host: string) => Promise<SecureContext> };

function newKeys(): Promise<CryptoKeyPair> {
  return webcrypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]) as Promise<CryptoKeyPair>;
}

function validFor(days: number): { notBefore: Date; notAfter: Date } {
  return { notBefore: new Date(Date.now() - DAY_MS), notAfter: new Date(Date.now() + days * DAY_MS) };
}

/** Only sandboxed programs trust it, and its key never leaves memory. Python 3.13 insists on each extension. */
export async function createAuthority(): Promise<Authority> {
  const [own, hosts] = await Promise.all([newKeys(), newKeys()]);
  const key = KeyObject.from(hosts.privateKey).export({ type: "pkcs8", format: "pem" });
  const root = await x509.X509CertificateGenerator.createSelfSigned({
    name: NAME,
    keys: own,
    signingAlgorithm: ALGORITHM,
    ...validFor(DAYS.authority),
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign | x509.KeyUsageFlags.cRLSign, true),
      await x509.SubjectKeyIdentifierExtension.create(own.publicKey),
    ],
  });
  const extensions = [
    new x509.BasicConstraintsExtension(false, undefined, true),
    new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
    new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
    await x509.SubjectKeyIdentifierExtension.create(hosts.publicKey),
    await x509.AuthorityKeyIdentifierExtension.create(own.publicKey),
  ];
  const issue = async (host: string): Promise<SecureContext> => {
    const name = new x509.SubjectAlternativeNameExtension([{ type: isIP(host) ? "ip" : "dns", value: host }]);
    const certificate = await x509.X509CertificateGenerator.create({
      subject: "O=Skillyard",
      issuer: NAME,
      publicKey: hosts.publicKey,
      signingKey: own.privateKey,
      signingAlgorithm: ALGORITHM,
      ...validFor(DAYS.host),
      extensions: [...extensions, name],
    });
    return createSecureContext({ key, cert: certificate.toString("pem") });
  };
  const issued = new LRUCache<string, Promise<SecureContext>>({ max: 200, ttl: DAY_MS, memoMethod: issue });
  return { certificate: `${root.toString("pem")}\n`, contextFor: (host) => issued.memo(host) };
}
