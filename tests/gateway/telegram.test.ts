import { expect, it } from "vitest";
import { GUEST } from "../../scripts/rig/telegram.ts";
import { sharedGateway } from "./shared.ts";

const gateway = await sharedGateway();
const { telegram } = gateway;
const play = (chat, message, replies) => gateway.play(chat.sessionKey, message, replies, chat);

it("answers each chat where it was asked, in the session that the rig names", async () => {
  const chats = [telegram.dm(), telegram.dm(GUEST), telegram.group(), telegram.mainGroup(), telegram.newTopic("coder")];
  for (const chat of chats) expect((await play(chat, "Hello.", [{ text: "Hi & <bye>" }])).text).toBe("Hi & <bye>");
  const { sessions } = await gateway.chat.call("sessions.list", {});
  expect(sessions.map(({ key }) => key)).toEqual(expect.arrayContaining(chats.map(({ sessionKey }) => sessionKey)));
  expect((await play(telegram.dm(), "/chela")).text).toContain("Chela is on");
});
