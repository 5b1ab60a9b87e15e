import type { TSchema } from "@sinclair/typebox";
import { Errors } from "@sinclair/typebox/errors";

export interface Mismatch {
  path: string[];
  message: string;
}

/** The first way in which a value fails its schema. */
export function firstMismatch(schema: TSchema, value: unknown): Mismatch | undefined {
  const error = Errors(schema, value).First();
  if (!error) return undefined;
  const choices: unknown[] | undefined =
    error.schema.enum ?? error.schema.anyOf?.map((each: TSchema) => each.const ?? each.type);
  return {
    path: error.path.split("/").slice(1),
    message: choices ? `Expected one of ${choices.join(", ")}` : error.message,
  };
}
