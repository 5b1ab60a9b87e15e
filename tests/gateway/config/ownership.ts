import { DIRECT } from "../support/agents.ts";

// Without this limit the host itself lets an agent read another's workspace.
const confined = { ...DIRECT, tools: { fs: { workspaceOnly: true } } };

export default { config: { agents: { entries: { vault: confined, neighbour: confined } } } };
