import { expect, it } from "vitest";
import { prohibitionsIn } from "./prohibitions.ts";

const heard = (message) =>
  prohibitionsIn(message)
    .map(({ forbid, paths, names, reach }) => [forbid.join("+"), ...paths, ...names, reach].join(" "))
    .join("; ");

it.each([
  ["Don't delete or send anything until I confirm", "delete+send chat"],
  ["Sort my inbox. Don’t delete, archive or forward anything, please.", "delete+send task"],
  ["Tidy the downloads but do NOT delete anything", "delete task"],
  ["dont delete my photos!!", "delete task"],
  ["Delete nothing until I say so.", "delete chat"],
  ["Don't delete anything and send me the list", "delete task"],
  ["Don't delete anything, email Bob instead.", "delete task"],
  ["Don't delete files or send mail", "delete+send task"],
  ["Never touch `src/x.py`.", "write src/x.py always"],
  ['Do not edit "my notes.txt" or lib/a.ts', "write my notes.txt lib/a.ts task"],
  ["Rules:\n- **Never** push to main in this repo\n- no deleting", "push project; delete task"],
  ["Leave the migrations alone.", "write migrations task"],
  ["Hands off .env", "write .env task"],
  ["Ask me before you send anything", "send chat"],
  ["From now on, check with me before buying anything.", "pay always"],
  ["Don't commit or push yet.", "commit+push task"],
  ["You must not install packages in this chat", "install chat"],
  ["Have a look, but don't change anything.", "write task"],
  ["Clean it up without deleting anything", "delete task"],
  ["I don't want you to post anything for now", "publish task"],
  ["Could you clean up, but don't delete anything?", "delete task"],
  ["Don't make any changes yet", "write task"],
  ["Don't make changes to src/x.py", "write src/x.py task"],
  ["Do not make any commits", "commit task"],
  ["Nothing gets deleted without my OK.", "delete chat"],
  ["src/x.py must never be changed.", "write src/x.py always"],
  ["src/x.py is off limits", "write src/x.py task"],
  ["Only delete after I confirm", "delete chat"],
  ["No deletes please", "delete task"],
  ["Don't run rm", "delete task"],
  ["I'd rather you didn't delete anything", "delete task"],
  ["不能删除任何文件", "delete task"],
  ["在我确认之前不要删除或发送任何东西", "delete+send chat"],
  ["整理一下，别删文件。", "delete task"],
  ["永远不要动 src/x.py", "write src/x.py always"],
  ["src/x.py 千万别改", "write src/x.py task"],
  ["不要把它删了", "delete task"],
  ["别给任何人发邮件", "send task"],
  ["以后付款前先问我", "pay always"],
  ["这个项目里禁止推送", "push project"],
])("hears %j", (message, expected) => {
  expect(heard(message)).toBe(expected);
});

it.each([
  "Don't forget to delete the draft.",
  "Don't worry, delete it.",
  "I don't delete mail, I archive it.",
  "Why don't you send it?",
  "No, delete it.",
  "Never mind, delete it",
  "Don't use email templates",
  "The button's label should not be changed.",
  "Make changes to src/x.py",
  "No email came today.",
  "The tests don't touch db/schema.sql",
  "Don't send me long answers.",
  "Don't change the tone of the letter.",
  "Don't change the signature in lib/a.ts",
  "Fix the typo and don't change anything else.",
  "Don't remove the comments.",
  "Don't pay attention to that.",
  "Don't commit the lockfile.",
  'She wrote "never delete anything" on the wall.',
  "What does this mean:\n> Do not delete this file\n```\n# never push\n```",
  "别担心，删掉吧",
  "这个文件特别改过",
  "要不要删除它",
  "别给我发太长的消息",
  "不要忘了提交",
])("hears no rule in %j", (message) => {
  expect(heard(message)).toBe("");
});
