/** A piece of a PowerShell or cmd word. `group` is `(…)` or `$(…)`, and `block` is `{…}`. */
export interface Piece {
  kind: "text" | "variable" | "group" | "block";
  text: string;
}

export type Token =
  | { kind: "word"; pieces: Piece[]; quoted: boolean }
  | { kind: "pipe" | "end" | "comma" }
  | { kind: "redirect"; operator: string };

const CLOSERS: Record<string, string> = { "(": ")", "{": "}" };
const POWERSHELL_VARIABLE = /\$(?:\{([^}]{1,200})\}|((?:\w+:(?=\w))?\w+))/y;
const CMD_VARIABLE = /%([A-Za-z_][\w()]{1,100})%|%%?~?([A-Za-z])(?!\w)/y;
const REDIRECT = /[\d*]?>>?(?:&\d)?|</y;

/** Splits one level of PowerShell or cmd. Brackets are kept as text, for the caller to descend into. */
export class WindowsScanner {
  readonly tokens: Token[] = [];
  problem?: string;
  readonly #source: string;
  readonly #isCmd: boolean;
  #at = 0;
  #word?: Extract<Token, { kind: "word" }>;

  constructor(source: string, isCmd: boolean) {
    this.#source = isCmd
      ? source
      : source
          .replace(/[“”„]/g, '"')
          .replace(/[‘’]/g, "'")
          .replace(/(?<=\s)[–—]/g, "-");
    this.#isCmd = isCmd;
    while (this.#at < this.#source.length) this.#step();
  }

  #step(): void {
    const source = this.#source;
    const char = source[this.#at] as string;
    const next = source[this.#at + 1] ?? "";
    const redirect = (!this.#word || char === ">") && this.#match(REDIRECT);
    if (redirect) this.#emit({ kind: "redirect", operator: redirect[0] }, 0);
    else if (char === (this.#isCmd ? "^" : "`")) {
      if (!/[\r\n]/.test(next)) this.#add("text", next);
      this.#at += source.startsWith("\r\n", this.#at + 1) ? 3 : 2;
    } else if (char === "\n" || (char === ";" && !this.#isCmd)) this.#emit({ kind: "end" }, 1);
    else if (char === "&") this.#emit({ kind: "end" }, 1);
    else if (char === "|") this.#emit({ kind: next === "|" ? "end" : "pipe" }, next === "|" ? 2 : 1);
    else if (/\s/.test(char)) this.#emit(undefined, 1);
    else if (char === '"') this.#expandable('"', 1);
    else if (char === "(" && !(this.#isCmd && this.#word)) this.#bracket("group");
    else if (this.#isCmd) this.#cmdText(char);
    else this.#powerShellText(char, next);
  }

  #cmdText(char: string): void {
    if (
      !this.#word &&
      /^(?:rem\s|::)/i.test(this.#source.slice(this.#at, this.#at + 4)) &&
      this.tokens.at(-1)?.kind !== "word"
    )
      this.#until("\n", true);
    else this.#plain(char);
  }

  #powerShellText(char: string, next: string): void {
    if (char === "#" && !this.#word) {
      this.#until("\n", true);
      this.#emit({ kind: "end" }, 0);
    } else if (char === ",") this.#emit({ kind: "comma" }, 1);
    else if (char === "'") {
      this.#at++;
      this.#add("text", this.#until("'") + (this.#source[this.#at] === "'" ? "'" : ""), true);
    } else if (char === "@" && next === "'") {
      this.#at += 2;
      this.#add("text", this.#until("\n'@"), true);
    } else if (char === "@" && next === '"') this.#expandable('\n"@', 2);
    else if (char === "{") this.#bracket("block");
    else if (/[$@]/.test(char) && next === "(") this.#at++;
    else if (char === ")" || char === "}") {
      this.problem = `unexpected ${char}`;
      this.#at++;
    } else this.#plain(char);
  }

  #plain(char: string): void {
    const variable = this.#match(this.#isCmd ? CMD_VARIABLE : POWERSHELL_VARIABLE);
    if (variable) this.#add("variable", variable[1] ?? variable[2] ?? "");
    else {
      this.#add("text", char);
      this.#at++;
    }
  }

  #expandable(closer: string, opening: number): void {
    const source = this.#source;
    this.#at += opening;
    this.#add("text", "", true);
    while (this.#at < source.length && !source.startsWith(closer, this.#at)) {
      if (!this.#isCmd && source[this.#at] === "`") {
        const escaped = source[this.#at + 1] ?? "";
        this.#add("text", escaped === "n" ? "\n" : escaped);
        this.#at += 2;
      } else if (!this.#isCmd && source.startsWith("$(", this.#at)) {
        this.#at++;
        this.#bracket("group");
      } else this.#plain(source[this.#at] as string);
    }
    if (this.#at >= source.length) this.problem = "unterminated quote";
    // A backslash escapes nothing here: `"rd \"x\""` begins with the whole argument `rd \`.
    if (!this.#isCmd && this.#word?.quoted && source[this.#at - 1] === "\\") this.#word = undefined;
    this.#at += closer.length;
  }

  #bracket(kind: "group" | "block"): void {
    const source = this.#source;
    const opener = source[this.#at] as string;
    const start = ++this.#at;
    let quote = "";
    for (let depth = 1; this.#at < source.length; this.#at++) {
      const char = source[this.#at];
      if (char === "`" && quote !== "'") this.#at++;
      else if (quote) quote = char === quote ? "" : quote;
      else if (char === '"' || (char === "'" && !this.#isCmd)) quote = char;
      else if (char === opener) depth++;
      else if (char === CLOSERS[opener] && --depth === 0) break;
    }
    if (this.#at >= source.length) this.problem = `unclosed ${opener}`;
    this.#add(kind, source.slice(start, this.#at++));
  }

  #until(closer: string, optional = false): string {
    const found = this.#source.indexOf(closer, this.#at);
    if (found < 0 && !optional) this.problem = "unterminated quote";
    const text = this.#source.slice(this.#at, found < 0 ? undefined : found);
    this.#at += text.length + closer.length;
    return text;
  }

  #match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#source);
    if (match) this.#at = pattern.lastIndex;
    return match;
  }

  #add(kind: Piece["kind"], text: string, quoted = false): void {
    if (!this.#word) {
      this.#word = { kind: "word", pieces: [], quoted };
      this.tokens.push(this.#word);
    }
    const last = this.#word.pieces.at(-1);
    if (kind === "text" && last?.kind === "text") last.text += text;
    else this.#word.pieces.push({ kind, text });
  }

  #emit(token: Token | undefined, length: number): void {
    this.#word = undefined;
    if (token) this.tokens.push(token);
    this.#at += length;
  }
}
