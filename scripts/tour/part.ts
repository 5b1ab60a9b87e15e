import type { Gateway, GatewayOptions } from "../rig/gateway.ts";
import type { Reply, Respond } from "../rig/model.ts";

export interface Tour {
  /** Its workspace is a copy of `fixtures/shop`, as a git repository. */
  gateway: Gateway;
  sessionKey: string;
  /**
   * One turn: prints the request, each tool call, what the model saw of its result, and the answer, and returns
   * those results. A real model ignores `script`, so a part must not depend on what it does.
   */
  ask(message: string, script: (Reply | Respond)[], sessionKey?: string): Promise<string[]>;
  /** Sends a slash command and prints the reply. */
  command(text: string): Promise<string>;
}

/** Each file in `parts/` has one as its default export. They run in the order of their names. */
export interface Part {
  title: string;
  /** Merged into the gateway's options. */
  options?(): Promise<GatewayOptions> | GatewayOptions;
  run(tour: Tour): Promise<void>;
}
