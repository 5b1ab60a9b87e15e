import * as fc from "fast-check";
import { expect, it } from "vitest";
import { redactInSlices, redactSecrets, redactValue } from "./redact.ts";

const KEY_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";
const keyBlock = ["-----BEGIN PRIVATE KEY-----", ...Array(20).fill(KEY_LINE), "-----END PRIVATE KEY-----"].join("\n");

it.each([
  [`key ghp_${"a1".repeat(18)} used`, "key [REDACTED] used"],
  ["postgres://app:p@ss-w0rd@db/shop", "postgres://app:[REDACTED]@db/shop"],
  ["Authorization: Bearer abcdef0123456789", "Authorization: Bearer [REDACTED]"],
  ["DB_PASSWORD=hunter22 next", "DB_PASSWORD=[REDACTED] next"],
  ["login --api-key k-12345 --verbose", "login --api-key [REDACTED] --verbose"],
  [`{"password":"it's a \\"long\\" one","a":1}`, '{"password":"[REDACTED]","a":1}'],
  ['{"password":12345678,"secret":null}', '{"password":"[REDACTED]","secret":null}'],
  ['"{\\"token\\":\\"abc12345\\",\\"a\\":1}"', '"{\\"token\\":\\"[REDACTED]\\",\\"a\\":1}"'],
])("masks %s", (text, masked) => {
  expect(redactSecrets(text)).toBe(masked);
});

it.each([
  "token: string;",
  "const apiKey = process.env.API_KEY;",
  "PASSWORD=${DB_PASSWORD}",
  "SyntaxError: Unexpected token: 'export'",
  '{"nextPageToken":"CiAKGjBpNDd2"}',
  '{"url":"http://host:8080","mail":"a@example.com"}',
])("leaves %s", (text) => {
  expect(redactSecrets(text)).toBe(text);
});

it("masks every line of a private key, also one cut short, and keeps the lines", () => {
  for (const text of [keyBlock, keyBlock.slice(0, 400)]) {
    expect(redactSecrets(text)).not.toContain(KEY_LINE);
    expect(redactSecrets(text).split("\n")).toHaveLength(text.split("\n").length);
  }
});

it("masks a key that lies across two slices", async () => {
  const text = `${"some line\n".repeat(24_950)}${keyBlock}\n${"some line\n".repeat(1000)}`;
  expect((await redactInSlices(text)) === redactSecrets(text)).toBe(true);
});

it("masks fields by name at any depth", () => {
  expect(redactValue({ rows: [{ apiKey: "x", name: "y" }] })).toEqual({ rows: [{ apiKey: "[REDACTED]", name: "y" }] });
});

it("masks a key amid any text, and keeps every line where it was", async () => {
  const parts = [
    "token=",
    "password: ",
    '"',
    "'",
    "\\",
    "\n",
    " ",
    "://a:",
    "@",
    "abc123",
    "-----BEGIN PRIVATE KEY-----",
  ];
  const text = fc.string({ unit: fc.constantFrom(...parts), maxLength: 20 });
  const key = `ghp_${"a1".repeat(18)}`;
  const holds = (before, after) => {
    const given = `${before} ${key} ${after}`;
    expect(redactSecrets(given)).not.toContain(key.slice(4));
    expect(redactSecrets(given).split("\n")).toHaveLength(given.split("\n").length);
  };
  await fc.assert(fc.property(text, text, holds), { seed: 1, numRuns: 500 });
});
