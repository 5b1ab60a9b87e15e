import { redisProgram } from "./redis.ts";

/** Once before the tests, or their workers would each install it. */
export default function setup(): void {
  redisProgram();
}
