import { checkIntact, copyDatabase, messageOf, openSqlite } from "../../../../core/lib/index.ts";

const [from = "", to = ""] = process.argv.slice(2);
try {
  const source = openSqlite(from, { readonly: true, timeout: 10_000 });
  checkIntact(source);
  copyDatabase(source, to);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
