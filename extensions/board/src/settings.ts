import { Type } from "@sinclair/typebox";
import { defineSettings, enabled } from "../../../core/sdk.ts";

const gatewayWide = true;
export const USUAL_PORT = 18777;

export const boardSettings = defineSettings("board", {
  enabled,
  serve: Type.Boolean({
    default: true,
    gatewayWide,
    description: "Whether the page's server starts with the gateway. A change needs a restart.",
  }),
  host: Type.String({
    default: "127.0.0.1",
    minLength: 1,
    gatewayWide,
    description: "The address to listen on, such as `0.0.0.0` in Docker. A change needs a restart.",
  }),
  port: Type.Integer({
    default: USUAL_PORT,
    minimum: 0,
    maximum: 65535,
    gatewayWide,
    description:
      "The port to listen on; 0 takes any free one. When the default is taken, the next free one serves, unless `publicUrl` is set. A change needs a restart.",
  }),
  publicUrl: Type.Optional(
    Type.String({
      pattern: "^https?://[^\\s/?#@]+(/[^\\s?#]*)?$",
      gatewayWide,
      description:
        "Where people reach the board through Docker, a tunnel or a proxy. Links use it, and its host is let in.",
    }),
  ),
  corsOrigins: Type.Array(Type.String(), {
    default: [],
    gatewayWide,
    description: "Origins whose pages may read the public routes, as in `https://status.example.com`.",
  }),
  requestsPerMinute: Type.Integer({
    default: 600,
    minimum: 1,
    gatewayWide,
    description: "How many API requests one address may make in a minute. The admin token is exempt.",
  }),
  maxViewers: Type.Integer({
    default: 1000,
    minimum: 1,
    gatewayWide,
    description: "How many streams may be open at once without a key, and as many with one.",
  }),
  focusTokens: Type.Integer({
    default: 600,
    minimum: 0,
    tighter: "lower",
    description: "The most tokens that the focus view takes; 0 turns it off.",
  }),
  focusInSystemPrompt: Type.Boolean({
    default: false,
    description:
      "Puts the focus view in the system prompt of every turn, for local models. This breaks the prompt cache.",
  }),
  retentionDays: Type.Integer({
    default: 30,
    minimum: 1,
    gatewayWide,
    description: "A conversation's tree is deleted after this many days without a change.",
  }),
  maxNodes: Type.Integer({
    default: 10_000,
    minimum: 10,
    gatewayWide,
    description: "Above this many nodes, a conversation's oldest finished turns are deleted.",
  }),
});
