import { isDisposable } from "../disposable.ts";
import { FINAL, NONE, NOTABLE, SWEEPING } from "../finding.ts";
import { zoneOf } from "../paths.ts";
import { type Command, type Handlers, operandsOf, pathOf, report, UNKNOWN, valuesOf } from "../shell/command.ts";
import { readFile, writePath } from "./file-access.ts";
import type { Table } from "./table.ts";

const QUOTED_OR_COMMENT = /'(?:[^']|'')*'|--\s[^\n]*|\/\*[^*]*\*\//g;
const DROPS =
  /^(?:drop\s+(?:table|database|schema|keyspace|owned|user|role|tablespace|measurement|series|partition|collection)|drop\s[^;]{1,200}\scascade$|revoke\s+all\b|reset\s+(?:master|binary\s+logs)|truncate\s|alter\s+table\s+\S+\s+(?:\S+\s+)?drop\s+(?!constraint|index|default|not)|match\s*\(\w*\)\s*detach\s+delete)/i;
const CHANGES = /^(?:delete\s+(?:from\s)?|update\s+\S+\s+(?:\w+\s+)?set\s)/i;
const ALWAYS_TRUE = /\bwhere\s+(?:1\s*=\s*1|true|1|\w+\s*>=?\s*0|id\s+is\s+not\s+null)\s*$/i;
const DOCUMENT_DROPS =
  /\.(?:dropDatabase|dropAllUsers|dropUser|flushall|flushdb|drop_all|drop_database)\(|\.drop\(\s*\)|\.(?:deleteMany|delete_many|remove|updateMany)\(\s*(?:\{\s*\}|\))|\.objects\.all\(\)\.delete\(|\.(?:destroy|delete)_all\b/;
/** A model or a table that is emptied with no condition between it and the verb. */
const MODEL_WIPES =
  /(?:\b(?:table|query|knex|from|all|objects)(?:\([^()]{0,80}\))?)(?:\.|->)(?:delete|del|forceDelete|truncate)\(\s*\)(?!\s*\.(?:where|eq|in|match|filter))|::(?:truncate|drop|dropIfExists|dropAllTables)\(|\b(?:drop_?(?:table|collection|schema)s?|truncate_tables|delete_?database)\(|\.(?:sync|destroy)\(\s*\{\s*(?:force:\s*true|truncate:\s*true|where:\s*\{\s*\})|\.all\.(?:each|map)\(&:(?:destroy|delete)/i;

/** Judges SQL, and the calls of document stores and ORMs. */
export function judgeQuery(at: Pick<Command, "frame">, query: string): void {
  const code = query.replace(QUOTED_OR_COMMENT, "''");
  if (DOCUMENT_DROPS.test(code) || MODEL_WIPES.test(code))
    report(at, "databases", SWEEPING, "drops or empties a collection", "delete");
  const statements = code.split(";").map((part) => part.replace(/^(?:\s|'')+/, "").trimEnd());
  if (/^rollback$/i.test(statements.findLast(Boolean) ?? "") && !/\bcommit\b/i.test(code)) return;
  for (const statement of statements) {
    const effect = /^update/i.test(statement) ? "write" : "delete";
    if (DROPS.test(statement))
      report(
        at,
        "databases",
        /^\w+\s+table\s+(?:if exists\s+)?te?mp[_.]/i.test(statement) ? NOTABLE : SWEEPING,
        "drops a table or its data",
        "delete",
      );
    else if (!CHANGES.test(statement)) continue;
    else if (/\bwhere\b/i.test(statement) && !ALWAYS_TRUE.test(statement))
      report(at, "databases", NOTABLE, "changes rows", effect);
    else report(at, "databases", SWEEPING, "changes or deletes every row of a table", effect);
  }
}

function client(command: Command): string {
  const { args, input } = command;
  const files = valuesOf(args, "-f", "--file", "-i").map((file) => readFile(command, file));
  for (const query of [...args.map((arg) => arg.replace(/^--\w+=|^-[ceQ](?=\w+\s)/, "")), input, ...files])
    judgeQuery(command, query);
  return UNKNOWN;
}

const RESETS = "drops or resets a database";
const TASK =
  "db:drop*|db:reset|db:purge|db:wipe|db:nuke|db:truncate*|db:schema:load|db:migrate:reset|db:migrate:undo:all|migrate:fresh|migrate:reset|migrate:refresh|schema:drop|doctrine:*:drop|ecto.drop|ecto.reset|db-reset|db-drop|reset-db|drop-db";

export const databaseHandlers: Handlers = {
  "psql pgcli mysql mariadb mycli sqlcmd invoke-sqlcmd sqlplus mongo mongosh cqlsh clickhouse clickhouse-client cockroach snowsql bq cypher-shell turso wrangler influx trino usql":
    client,
  "sqlite sqlite3 duckdb": (command) => {
    const [file = ":memory:"] = operandsOf(command.args, "-cmd -separator");
    const { place } = command.frame;
    const path = pathOf(command, file);
    const zone = zoneOf(place, path);
    if (zone === "guarded" && !command.args.includes("-readonly")) writePath(command, file, "edit");
    return file === ":memory:" || isDisposable(place, path, zone) ? UNKNOWN : client(command);
  },
  "redis-cli valkey-cli keydb-cli": (command) => {
    const words = [...operandsOf(command.args, "-h -p -a -n -u"), ...command.input.split(/\s/, 1)];
    const verb = words[0]?.toLowerCase() ?? "";
    const isMany = command.frame.repeated || words.some((word) => word.includes(UNKNOWN));
    if (/^(?:flushall|flushdb|shutdown|debug (?:segfault|crash))\b/i.test(words.join(" ")))
      report(command, "databases", SWEEPING, "empties or stops a Redis server", "delete");
    else if (/^(?:config set (?:dir|dbfilename)|(?:replicaof|slaveof) (?!no\b))/i.test(words.join(" ")))
      report(command, "databases", FINAL, "replaces a Redis server's data, or where it is written", "write");
    else if (verb === "del" || verb === "unlink")
      report(command, "databases", isMany ? SWEEPING : NONE, "deletes keys", "delete");
    return UNKNOWN;
  },
};

export const databases: Table = {
  family: "databases",
  rows: [
    ["dropdb dropuser pg_dropcluster pg_resetwal", "", FINAL, RESETS, "delete"],
    ["mysqladmin mariadb-admin", "+drop", FINAL, RESETS, "delete"],
    ["pg_restore", "-c|--clean", FINAL, "replaces a database's contents", "delete"],
    ["mongorestore", "--drop", FINAL, "replaces a database's contents", "delete"],
    ["prisma", "migrate reset", FINAL, RESETS, "delete"],
    ["prisma drizzle-kit", "+push --force-reset|--accept-data-loss|--force", FINAL, RESETS, "delete"],
    [
      "rails rake artisan php console mix sequelize sequelize-cli typeorm npm pnpm yarn bun make just sail",
      `... ${TASK} !+*test*`,
      FINAL,
      RESETS,
      "delete",
    ],
    ["manage.py django-admin", "flush|reset_db", FINAL, RESETS, "delete"],
    ["manage.py django-admin", "migrate ... zero", FINAL, RESETS, "delete"],
    ["alembic flask", "... downgrade base", FINAL, RESETS, "delete"],
    ["flyway liquibase dbmate migrate goose", "... clean|dropAll|drop-all|drop|reset", FINAL, RESETS, "delete"],
    ["rails rake artisan console sail", "... *:fixtures:load !--append !+*test*", FINAL, RESETS, "delete"],
    ["mix", "ecto.rollback --all", FINAL, RESETS, "delete"],
    ["rails rake", "db:seed:replant|db:structure:load !+*test*", FINAL, RESETS, "delete"],
    ["rails rake", "db:migrate +VERSION=0 !+*test*", FINAL, RESETS, "delete"],
    ["dotnet", "ef database update 0", FINAL, RESETS, "delete"],
    ["supabase", "stop --no-backup", FINAL, RESETS, "delete"],
    ["knex", "migrate:rollback --all", FINAL, RESETS, "delete"],
    ["supabase dotnet sqlx diesel", "... db|database reset|drop", FINAL, RESETS, "delete"],
    ["etcdctl consul", "... del|delete --prefix|-recurse|--from-key", SWEEPING, "deletes a range of keys", "delete"],
    ["kafka-topics kafka-topics.sh", "--delete", FINAL, "deletes a topic", "delete"],
    ["rabbitmqctl", "reset|force_reset|purge_queue|delete_*", FINAL, "deletes queued messages", "delete"],
  ],
};
