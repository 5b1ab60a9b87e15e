import { checkIntact, copyDatabase, openSqlite, serve } from "../../../../core/lib/index.ts";

serve(({ from, to }: { from: string; to: string }) => {
  const source = openSqlite(from, { readonly: true, timeout: 10_000 });
  checkIntact(source);
  copyDatabase(source, to);
});
