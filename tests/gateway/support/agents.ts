/** An agent on chat completions, which calls its tools directly or through the host's tool search. */
export const DIRECT = { model: "rig/scripted" };
