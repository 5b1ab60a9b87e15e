// Reasons are stored, and given to models, in English.
import type { Speaker } from "../../../core/sdk.ts";

const CHINESE: Record<string, string> = {
  "it has changed since": "此后已被改动",
  "it has changed since an earlier turn": "在更早的回合之后已被改动",
  "it could be someone else's change; name it to undo it": "可能是别人改的；指定文件名才会撤销",
  "the host needs it": "OpenClaw 需要此文件",
  "other files are in it": "其中还有别的文件",
  "the disk is full": "磁盘已满",
  "a git push": "git 推送",
  "a change of git's own history or index": "对 git 历史或暂存区的改动",
  "a release": "发布",
  "a mail": "邮件",
  "a message": "消息",
  "a database command": "数据库命令",
  "a command on another machine": "其他机器上的命令",
  "a request to a server": "发往服务器的请求",
};

export const reasonIn = (say: Speaker, reason: string): string =>
  say(reason, CHINESE[reason] ?? reason.replace("it is over", "超过").replace("it could not be saved", "未能保存"));
