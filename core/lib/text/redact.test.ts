import * as fc from "fast-check";
import { expect, it } from "vitest";
import { REDACTED, redactInSlices, redactSecrets, redactSource, redactValue } from "./redact.ts";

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
  expect(redactSecrets(text)).toBe(masked.replace("[REDACTED]", REDACTED));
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

// The secret stands between « and ».
it.each([
  "DB_PASS=«swordfish»",
  "export SECRET_KEY_BASE=«0f3a9c77d1e2b4»",
  "PGPASSWORD=«tulip» psql -h db",
  "SMTP_PWD=«a,b;c&(d9»",
  "STRIPE_KEY=«Zk29fjq0Lm»",
  "ROOT_PASSWORD='«$ecret4Me»'",
  "password: «tulips»",
  'passphrase = "«correct horse battery staple»"',
  "Server=db;User Id=sa;Password=«Tr0ub4dor»;Encrypt=true",
  "redis://:«a/b#c9»@cache:6379/0",
  "mysql -u root -p«tulip» shop",
  `docker exec db mysqldump -p'«two words»' shop | gzip`,
  '{"command":"mysql -p«Tul1p9»"}',
  'ssh host "sshpass -p «Tul1p9» ssh -p 2222 inner"',
  "curl -s \\\n  -u 'me:«tu lip»' localhost",
  "docker login -u me -p «Tul1p9» registry.test",
  "echo «Tul1p9» | sudo -S true",
  "openssl rsa -passin pass:«Tul1p9» -in a.pem",
  "Cookie: theme=dark; sid=«9f8e7d6c5b4a»",
  "Set-Cookie: sid=«9f8e7d6c5b4a»; Domain=example.com",
  "JSESSIONID=«9f8e7d6c5b4a»",
  "X-Api-Key: «k9f8e7d6c5»",
  "https://discord.com/api/webhooks/1234567890123456789/«Ab3dEf6hIj9lMn2pQr5t»",
  "https://open.feishu.cn/open-apis/bot/v2/hook/«1f0e2d3c-aaaa-bbbb-cccc-123456789012»",
  `the key «lin_api_${"a1B2".repeat(10)}» leaked`,
  "My password is «swordfish».",
  "the password for the router at home is «Tul1p9!»",
  "我的密码是«Tul1p9»，别忘了",
  "- name: DB_PASSWORD\n  value: «Tul1p9»",
  "<password>«Tul1p9»</password>",
  "define('DB_PASSWORD', '«Tul1p9»');",
  "machine example.com login me password «Tul1p9»",
  "CREATE USER me IDENTIFIED BY '«tulip»';",
  "connect(password='«Tul1p9»', token=token)",
])("masks only the secret of %j, once", (marked) => {
  const masked = marked.replace(/«.*»/, REDACTED);
  expect(redactSecrets(marked.replace(/[«»]/g, ""))).toBe(masked);
  expect(redactSecrets(masked)).toBe(masked);
});

it.each([
  "Api(token=session_token, password=user_pw)",
  "login(password=password2, secret=args.s3_secret)",
  "self.password = hashed",
  "  password: hashed",
  "const token = await fetchToken(user);",
  "secret: Uint8Array;",
  "token: OAuth2Token,",
  "private_key: ed25519.Ed25519PrivateKey,",
  "password: Optional[str] = None",
  "if password == expected1:",
  "max_token = 250000",
  "MAX_TOKEN=4096",
  "token = parts[1]",
  'hints = {"password": "Choose a password", "token": "Paste it here"}',
  'rules = { password: "required|min:8" }',
  'fetch(url, { credentials: "same-origin" })',
  'PASSWORD_FIELD = "password"',
  'TOKEN = "access_token"',
  'print("password: ", shown)',
  'raise ValueError("the password is incorrect")',
  'url = f"postgres://{user}:{password}@{host}/db"',
  'headers = {"Authorization": f"Bearer {token}"}',
  "mysql -u root -p shop",
  'curl -u "$USER:$PASS" localhost',
  "--- PASS: TestLogin2 (0.01s)",
  "http://localhost:5173/@vite/client",
  "PWD=/home/me/shop2",
])("shows a model %j as it is", (source) => {
  expect(redactSource(source)).toBe(source);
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
  expect(redactValue({ rows: [{ apiKey: "x", name: "y" }] })).toEqual({ rows: [{ apiKey: REDACTED, name: "y" }] });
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
