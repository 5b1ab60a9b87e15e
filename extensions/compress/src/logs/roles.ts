/** `failure` is a failed test, of which every one is shown; an `error` may be one of many alike. */
export type Role = "blank" | "pass" | "frame" | "failure" | "error" | "warning" | "verdict" | "plain";

const READ_CHARS = 300;

const PASS =
  /^\s*(?:[✓✔√]|ok\s|PASS\b|--- (?:PASS|SKIP)|=== (?:RUN|PAUSE|CONT)|\[\s+OK\s+\]|\[ RUN|# Subtest:|Passed )|(?:\.\.\.? ?|\s)(?:ok|PASSED|Passed|SKIPPED|ignored)(?:\s+[[(]?\s*[\d.]+ ?\w*%?[\])]?)?$|^\[gw\d+\].{0,10} PASSED/;
const FRAME =
  /^\s+(?:at \S|File ".+", line \d|\d+: +(?:0x|[\w<]+::)|from \S+:\d+:in |\S+\.go:\d+ \+0x|\.\.\. \d+ (?:more|common))|^\s*#\d+ +(?:0x|\/)|^\s+\S.{0,120} \((?:node|file):\S+\)$/;
const FAILURE =
  /^\s*(?:[✗✘✖×✕●] |not ok\b|FAIL(?:ED)?\b|--- FAIL|\[\s+FAILED\s+\]|ERROR(?::? (?:test|\S+::|\S+\.py)|$)|Failed \w+[._]|rspec \.|\d+\) \S|_{3,} \S.* _{3,}$|---- \S+ stdout)|\s(?:FAILED|\*\*\*Failed)\b(?![.:])|\.\.\. ?(?:FAIL|ERROR)|<<< (?:FAILURE|ERROR)|^\[ERROR\] {3}\w/;
const LEVEL =
  /\b(?:TRACE|DEBUG|INFO|NOTICE|LOG|WARN(?:ING)?|ERROR|ERR|FATAL|CRIT(?:ICAL)?|SEVERE|PANIC|EMERG|ALERT|INF|WRN|DBG)\b|(?<=\[|level=|level="|^npm )(?:trace|debug|info|notice|http|warn(?:ing)?|error|fatal|crit|emerg|alert)\b|^[IWEF](?=\d{4} \d\d:)/;
const DIAGNOSTIC =
  /(?:^|[\s:])(?:(warning|note|hint|help)|(?:fatal )?error|fatal|panic)(?:\[\w+\]| [A-Z]+\d+)?(?::|\s\s)/i;
const ERROR =
  /##\[error\]|(?:Error|Exception|Failure)(?::|$| in thread| \[)|^Traceback|^E {2,}|^E: |^Caused by|panicked at|^\s*assert(?:ion)?\b.*fail|[Ss]egmentation fault|segfault|core dumped|undefined reference|: \*\*\* |command not found|No such file or|[Pp]ermission denied|[Oo]ut of memory|^Killed|" 5\d\d |^\s*\S+:\d+(?::\d+)?: [EF]\d+ /;
const TROUBLE =
  /(?<![\w/.-])(?<!\b(?:0|no|without) )(?:errors?|exception|fail(?:ed|ure|ing|s)?|fatal|cannot|can't|could ?not|unable to|denied|refused|timed out|timeout|killed|crash\w*|abort\w*|corrupt\w*|invalid|deprecated|warn(?:ing)?|not found|unreachable|conflict|vulnerabilit\w+)(?![\w/-]|\.\w|[:=] ?(?:0|null|false)\b)|" 4\d\d |错误|失败|异常|警告|エラー|失敗/i;
const VERDICT =
  /\b\d+ (?:tests? |examples?, \d+ )?(?:passed|failed|passing|failing|errors?|warnings?|problems?|failures?|skipped|vulnerabilit\w+|newly installed|upgraded)\b|^\W{0,8}(?:Tests?(?: Files| Suites)?:? +\d|test result:|Ran \d+ test|(?:tests|pass|fail) \d+$|(?:added|removed|changed) \d+ packages|Successfully |Finished |Found \d+|OK\b|FAILED \(|TOTAL\b|Plan: \d)|Tests run: \d+.*Skipped: \d+$|BUILD (?:SUCCESS|FAIL)|Build (?:succeeded|FAILED)|[Ee]xit(?:ed with)? (?:code|status) \d/;
const STAMP =
  /^\W{0,2}(?:\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:|\d\d:\d\d:\d\d|[A-Z][a-z]{2} +\d+ \d\d:\d\d|\d\d\/\d\d\/\d\d|\s*\d+\.\d{6}\])|\[\d\d\/\w{3}\/\d{4}:/;
const STEP =
  /^\s*(?:Compiling|Downloading|Downloaded|Collecting|Installing|Building|Checking|Unpacking|Setting up|Preparing to|Selecting previously|Requirement already|checking (?:for|whether)|Get:\d|Step \d+\/|#\d+ |\[ *\d+(?:%|\/\d+)\]|> Task |make(?:\[\d+\])?: |(?:gcc|g\+\+|cc|clang) -|go: |\d+:\d+ +(?:warning|error) |\S+\.\w+(?::\d+:(?:\d+:)?|\(\d+,\d+\):) \S|\S+\.py [.FEsx]+ +\[)/;
const LIBRARY =
  /node_modules|node:|site-packages|dist-packages|\/lib\/python|<frozen |\bat (?:java|javax|jdk|sun|scala|kotlin|System|Microsoft|org\.(?:junit|apache|springframework|gradle|hibernate|eclipse))\.|\/rustc\/|\b(?:std|core)::|\/gems\/|\/go\/src\/|<anonymous>\)$/;

export function isLibraryFrame(line: string): boolean {
  return LIBRARY.test(line.slice(0, READ_CHARS));
}

/** Whether a line opens a record of its own, and so cannot continue the error before it. */
export function opensRecord(line: string): boolean {
  const start = line.slice(0, 80);
  return STAMP.test(start) || (!/^\s/.test(start) && LEVEL.test(start));
}

/** Whether only a program would have printed this line. */
export function isLogLine(line: string): boolean {
  const start = line.slice(0, 160);
  if (STAMP.test(start) || STEP.test(start) || PASS.test(start) || FRAME.test(start)) return true;
  const head = start.slice(0, 60);
  if (/^\s*(?:[#*]|\/[/*])|[;{(,]$/.test(start)) return false;
  return (
    (LEVEL.test(head) && !/^\s|["'`(]| = /.test(head.slice(0, head.search(LEVEL) + 1))) ||
    /^(?:\s*(?:[✗✘✖×✕●] |not ok|FAIL)|(?:error|warning)(?:\[\w+\])?: |E {3}|Traceback |[\w.]*(?:Error|Exception): |={5,} .+ =+$)/.test(
      start,
    )
  );
}

export function roleOf(whole: string): Role {
  const line = whole.length > READ_CHARS ? whole.slice(0, READ_CHARS) : whole;
  if (!/[\p{L}\p{N}]/u.test(line)) return "blank";
  if (PASS.test(line)) return "pass";
  if (FRAME.test(line)) return "frame";
  if (!STAMP.test(line) && VERDICT.test(line)) return "verdict";
  if (!STAMP.test(line) && FAILURE.test(line)) return "failure";
  const level = LEVEL.exec(line.slice(0, 120))?.[0].toUpperCase();
  if (level && /^(?:E|F|CRIT|SEVERE|PANIC|ALERT)/.test(level)) return "error";
  if (level) return level.startsWith("W") || TROUBLE.test(line) || ERROR.test(line) ? "warning" : "plain";
  const diagnostic = DIAGNOSTIC.exec(line);
  if (diagnostic) return diagnostic[1] ? (/^w/i.test(diagnostic[1]) ? "warning" : "plain") : "error";
  return ERROR.test(line) ? "error" : TROUBLE.test(line) ? "warning" : "plain";
}
