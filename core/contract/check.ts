/** One line of `chela doctor`. */
export interface Check {
  name: string;
  state: "works" | "partial" | "inactive" | "broken";
  detail: string;
  fix?: string;
  /** Omitted when the check is about the whole gateway. */
  agentId?: string;
}
