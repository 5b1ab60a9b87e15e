/** One line of `chela doctor`. */
export interface Check {
  name: string;
  state: "works" | "partial" | "inactive" | "broken";
  detail: string;
  fix?: string;
  /** The detail and the fix in Chinese, for chat. */
  zh?: string;
  /** Omitted when the check is about the whole gateway. */
  agentId?: string;
}
