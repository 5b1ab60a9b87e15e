/**
 * What tools are known to print. A line never needs a pattern to stay: patterns name the noise that may go
 * (`pass`, `step`, `library`, `chatter`), and say what belongs together and what comes first when room runs out.
 * An example of a role must get that role, which an earlier role in `ROLES` could take from it.
 */
type Row = readonly [tool: string, pattern: RegExp, example: string];

export const PATTERNS = {
  pass: [
    ["vitest, jest, mocha", /^\s*[✓✔√] /, " ✓ cart > adds an item 2ms"],
    ["TAP", /^\s*ok \d+ (?!.*# *[A-Za-z]{4}\b)|^\s*# Subtest: /, "ok 12 - adds an item"],
    ["jest", /^ ?PASS +\S+(?: \(.*\))?$/, "PASS src/cart.test.js (5.1 s)"],
    ["go", /^\s*(?:--- PASS:|=== (?:RUN|PAUSE|CONT)) |^ok +\t/, "--- PASS: TestCart (0.00s)"],
    ["GoogleTest", /^\[ +(?:OK|RUN) +\] /, "[       OK ] Cart.Adds (0 ms)"],
    ["pytest", /^\S+::[^\s[]+(?:\[.*\])? PASSED(?: +\[ *\d+%\])?$/, "test_cart.py::test_adds PASSED  [ 10%]"],
    ["pytest-xdist", /^\[gw\d+\] \[ *\d+%\] PASSED /, "[gw1] [ 10%] PASSED test_cart.py::test_adds"],
    ["cargo, unittest", /^test(?: \S+|\w+ \(\S+\)) \.\.\. ok$/, "test cart::adds ... ok"],
    ["dotnet", /^ {2}Passed \S+ \[.*s\]$/, "  Passed Cart.Adds [2 ms]"],
    ["ctest", /Test +#\d+: \S+ \.+ +Passed +[\d.]+ sec$/, "1/9 Test #1: cart .....   Passed    0.01 sec"],
  ],
  frame: [
    ["node, JVM, .NET", /^\s+at \S.*(?:\)|:\d+|:line \d+)(?: ~?\[.*\]| \{)?$/, "    at total (src/tax.js:12:9)"],
    ["JVM", /^\s+\.\.\. \d+ (?:more|common)/, "\t... 12 more"],
    ["python", /^\s+File ".+", line \d/, '  File "app.py", line 3, in run'],
    ["rust", /^\s+\d+: +(?:0x|[\w<]+::)/, "   3: shop::total"],
    ["ruby", /^\s+from \S+:\d+:in /, "\tfrom app.rb:3:in 'run'"],
    ["go", /^\s+\S+\.go:\d+ \+0x/, "\t/app/main.go:12 +0x1d"],
    ["gdb, PHP", /^\s*#\d+ +(?:0x|\/)/, "#1  0x4005d4 in main ()"],
    ["node:test", /^\s+\S.{0,120} \((?:node|file):\S+\)$/, "  Test.run (node:internal/test:1:2)"],
  ],
  verdict: [
    ["test runners", /\b\d+ (?:tests? )?(?:passed|failed|passing|failing|skipped)\b/, "2 failed, 9 passed in 1s"],
    ["compilers, linters, rspec", /\b\d+ (?:errors?|warnings?|problems?|failures?)\b/, "Found 3 errors."],
    ["unittest", /^(?:Ran \d+ test|OK$|FAILED \()/, "FAILED (failures=1)"],
    ["node:test", /^\W{1,2}(?:tests|pass|fail) \d+$/, "# fail 1"],
    ["maven, gradle", /Tests run: \d+.*Skipped: \d+$|BUILD (?:SUCCESS|FAIL)/, "[INFO] BUILD FAILURE"],
    ["npm, apt", /^added \d+ packages|\d+ (?:vulnerabilit|newly installed)/, "added 12 packages in 2s"],
    ["terraform", /^Plan: \d/, "Plan: 1 to add, 0 to change, 4 to destroy."],
    ["shells", /[Ee]xit(?:ed with)? (?:code|status) \d/, "(Command exited with code 1)"],
  ],
  failure: [
    ["vitest, jest", /^\s*[✗✘✖×✕●] /, "  ● cart › adds an item"],
    ["TAP", /^\s*not ok\b/, "not ok 3 - adds an item"],
    ["vitest, go, pytest", /^\s*(?:--- )?FAIL(?:ED)?\b/, "--- FAIL: TestCart (0.00s)"],
    ["GoogleTest", /^\[ +FAILED +\]/, "[  FAILED  ] Cart.Adds (0 ms)"],
    ["pytest", /^_{3,} \S.* _{3,}$|^ERROR \S+(?:::|\.py)/, "____ test_adds ____"],
    ["pytest, cargo, ctest", /\s(?:FAILED|\*\*\*Failed)\b(?![.:])/, "test cart::adds ... FAILED"],
    ["unittest", /^ERROR: test|\.\.\. (?:FAIL|ERROR)$/, "ERROR: test_adds (cart.Tests)"],
    ["cargo", /^---- \S+ stdout/, "---- cart::adds stdout ----"],
    ["mocha, rspec, playwright", /^\s*\d+\) \S|^rspec \./, "  1) cart adds an item"],
    ["dotnet", /^\s*Failed \w+[._]/, "  Failed Cart.Adds [2 ms]"],
    ["maven", /<<< (?:FAILURE|ERROR)|^\[ERROR\] {3}\w/, "[ERROR] CartTest.adds <<< FAILURE!"],
  ],
  error: [
    ["loggers", /^.{0,100}\b(?:ERROR|ERR|FATAL|CRIT(?:ICAL)?|SEVERE|PANIC)\b/, "10:00:01 ERROR pool is empty"],
    ["logfmt, nginx, npm, Actions", /(?:\[|level="?|^npm )(?:error|fatal|crit|emerg)\b/, "npm error code E404"],
    ["glog", /^[EF]\d{4} \d\d:/, "E0312 10:00:01.1 sync.go:12] no route"],
    ["compilers, git, go", /(?:^|[\s:])(?:error|fatal|panic)(?:\[\w+\]| [A-Z]+\d+)?(?::|\s\s)/, "a.c:1:2: error: no"],
    ["exceptions", /(?:Error|Exception)(?::|$| in thread| \[)|^Traceback|^Caused by/, "KeyError: 'sku'"],
    ["pytest, apt", /^E(?: {2}|: )/, "E   assert 1 == 2"],
    ["rust", /panicked at/, "thread 'main' panicked at src/main.rs:2:5:"],
    ["make", /: \*\*\* /, "make: *** [all] Error 2"],
  ],
  step: [
    ["cargo", /^ +(?:Compiling|Download(?:ing|ed)|Checking) \S+ v\d/, "   Compiling serde v1.0.1"],
    ["pip", /^\s*(?:Collecting|Downloading|Using cached|Requirement already satisfied:) /, "Collecting flask"],
    ["apt", /^(?:Get:\d|Unpacking|Setting up|Preparing to unpack|Selecting previously)/, "Unpacking tree (2.1) ..."],
    ["npm", /^npm http /, "npm http fetch GET 200 https://example.org/a 5ms"],
    ["go", /^go: downloading /, "go: downloading example.org/a v1.0.0"],
    ["cmake, ninja", /^\[ *\d+(?:%|\/\d+)\] (?:Building|Linking) /, "[ 12%] Building C object a.o"],
    ["make", /^(?:gcc|g\+\+|cc|clang) -|^make\[\d+\]: \w+ing directory/, "gcc -O2 -c a.c"],
    ["maven", /^(?:\[INFO\] )?Download(?:ing|ed) from /, "Downloading from central: https://example.org/a.pom"],
    ["tqdm", /\d%\|[^|]*\| *[\d.]+\w?\/[\d.]+\w? \[[\d:]+</, " 40%|████      | 4/10 [00:02<00:03, 2.00it/s]"],
  ],
  /** Frames in code that is not the user's. */
  library: [
    ["node", /node_modules|node:|<anonymous>\)$/, "    at run (node:internal/main:1:2)"],
    ["python", /(?:site|dist)-packages|\/lib\/python|<frozen /, '  File "/usr/lib/python3/os.py", line 1'],
    ["JVM", /\bat (?:javax?|jdk|sun|scala|kotlin)\./, "\tat java.base/java.lang.Thread.run(Thread.java:1)"],
    ["JVM", /\bat org\.(?:junit|apache|springframework|gradle|hibernate|eclipse)\./, "\tat org.junit.A.b(A.java:1)"],
    [".NET", /\bat (?:System|Microsoft)\./, "   at System.Linq.Enumerable.First()"],
    ["rust", /\/rustc\/|\b(?:std|core)::/, "   1: core::panicking::panic"],
    ["ruby, go", /\/gems\/|\/go\/src\//, "\t/usr/local/go/src/testing/testing.go:1 +0x1"],
  ],
  /** Levels at which a flood of like lines reports steps, and not results. */
  chatter: [["loggers", /^.{0,60}\b(?:TRACE|DEBUG|INFO)\b/, "10:00:01 INFO read batch 7"]],
  /** The start of a log's record. */
  record: [
    ["ISO 8601", /^\W{0,2}(?:\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:|\d\d:\d\d:\d\d)/, "2026-01-02T10:00:00Z started"],
    ["syslog, log4j", /^\W{0,2}(?:[A-Z][a-z]{2} +\d+ \d\d:\d\d|\d\d\/\d\d\/\d\d)/, "Jan  2 10:00:00 host cron: run"],
    ["dmesg, glog", /^\[ *\d+\.\d{6}\]|^[IWEF]\d{4} \d\d:/, "[    1.200000] usb 1-1: new device"],
    ["access logs", /\[\d\d\/\w{3}\/\d{4}:/, '::1 - - [02/Jan/2026:10:00:00 +0000] "GET /" 200'],
    ["loggers", /^(?!\s)[^"'`(=]{0,60}\b(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|FATAL|INF|WRN)\b/, "[INFO] up"],
    ["logfmt, npm", /(?:\[|level="?|^npm )(?:debug|info|notice|http|warn(?:ing)?|error)\b/, "level=info msg=up"],
  ],
  /** Other lines that show a text to be a program's output. */
  output: [
    [
      "compilers",
      /^\s*\S+\.\w+(?::\d+:(?:\d+:)?|\(\d+,\d+\):) \S|^(?:error|warning)(?:\[\w+\])?: /,
      "a.c:1:2: note: x",
    ],
    ["eslint", /^\s*\d+:\d+ +(?:warning|error) /, "  3:9  warning  Unused variable"],
    ["test runners", /^\s*(?:[✗✘✖×✕●] |not ok|FAIL)|\s(?:ok|PASSED)$/, "disk check ... ok"],
    ["pytest", /^E {3}|^={5,} .+ =+$|^\S+\.py [.FEsx]+ +\[/, "test_cart.py ..F.  [ 40%]"],
    ["exceptions", /^Traceback |^[\w.]*(?:Error|Exception): /, "TypeError: no"],
    ["docker, gradle, ninja", /^(?:Step \d+\/|#\d+ |> Task |\[ *\d+(?:%|\/\d+)\])/, "#4 [2/5] RUN make"],
    ["configure, make", /^checking (?:for|whether) |^make(?:\[\d+\])?: /, "checking for gcc... gcc"],
    ["installers", /^\s*(?:Compiling|Downloaded|Installing|Building|Checking) /, "Installing rake 13.0"],
  ],
} satisfies Record<string, readonly Row[]>;
