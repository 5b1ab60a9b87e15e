// The owner's yes, which lets the one thing that it names past a rule that asks.
import { posix } from "node:path";
import type { Finding } from "../risk/finding.ts";
import type { Consent, Grant } from "../runs.ts";
import type { SpokenRule } from "./rules.ts";
import { effectsNamedIn, leadingVerb, ownSentences, pathsIn } from "./sentences.ts";

const YES =
  /^(?:(?:yes|yeah|yep|ok(?:ay)?|sure|fine|(?:i )?confirm(?:ed)?|(?:i )?approved?|go ahead(?: and)?|do it|proceed|looks good|lgtm|you (?:can|may)(?: now)?)\b|是的|好的|好|对|可以|行|没问题|我?确认了?|我?確認了?|我?同意|批准|去吧|👍)[\s,.!:，。！：—-]*/iu;
const POLITE = /^(?:(?:please|pls|now|then|and|thanks|thank you)\b|请|现在|那就|就|谢谢)[\s,.!，。！]*/i;
const PRONOUN =
  /^(?:(?:it|them|that|this|one|ones|files?|the|those|these|both|all|of|now|please|too|and \w+)\b\s*|[它们吧了掉出去])*[.!。！]?$/i;
const EXCEPTION =
  /[,;，]? ?(?:\b(?:but|except|not|don'?t|keep|leave|if|once|when|after)\b|但|除了|保留|不要|别|如果).*$/i;
const ADDRESS = /[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g;

/** `offer` is what the agent last said or was held at, which "yes" and "them" refer to. */
export function grantsIn(message: string, offer: string): Grant[] {
  const grants: Grant[] = [];
  let [confirms, saysMore] = [false, false];
  for (let rest of ownSentences(message)) {
    for (let lead = YES.exec(rest) ?? POLITE.exec(rest); lead; lead = YES.exec(rest) ?? POLITE.exec(rest)) {
      confirms ||= YES.test(rest);
      rest = rest.slice(lead[0].length);
    }
    saysMore ||= rest !== "";
    if (/[?？]$/.test(rest) || /\b(?:if|once|when|after)\b|如果/i.test(rest)) continue;
    const said = rest.replace(EXCEPTION, "").replace(/^把(.+?)([删刪发發].*)/, "$2 $1");
    for (const part of said.split(/,? (?:and|then) (?=\w+(?: |\W*$))|[，并]/)) {
      const verb = leadingVerb(part.trim());
      const last = grants.at(-1);
      const refers = verb && PRONOUN.test(verb.object) && said === rest;
      if (verb)
        grants.push({
          effect: verb.effect,
          about: refers ? offer : verb.object,
          confirms: confirms || Boolean(refers),
        });
      else if (last && pathsIn(part).length > 0 && !/\s/.test(part.trim())) last.about += ` ${part}`;
      else break;
    }
  }
  return confirms && !saysMore ? effectsNamedIn(offer).map((effect) => ({ effect, about: offer, confirms })) : grants;
}

function names(about: string, path: string): boolean {
  const name = posix.basename(path);
  const spelled = pathsIn(about).map((each) => each.replaceAll("\\", "/").replace(/^[.~]\/|\/$/g, ""));
  if (spelled.some((each) => `/${path}`.endsWith(`/${each}`) || path === each)) return true;
  // A name with spaces or in another script is no single word.
  if (/[^\w.*-]/.test(name)) return about.includes(name);
  return (
    !name.includes(".") &&
    new RegExp(String.raw`(?:^|the )${name.replaceAll("*", "\\*")}(?: folder| directory|\W*$)`).test(about)
  );
}

/** What using the consent would spend, or nothing when it does not cover every breach. */
export function spendingOf(
  consent: Consent | undefined,
  rule: SpokenRule,
  breaches: readonly Finding[],
  params: Record<string, unknown>,
): string[] | undefined {
  if (!consent?.rules.includes(rule.code) || !(rule.ask || rule.reach === "task") || breaches.length === 0)
    return undefined;
  const addressed = JSON.stringify(params).slice(0, 20_000).toLowerCase();
  const allows = ({ effect, about, confirms }: Grant, { effect: done, path }: Finding): boolean => {
    if (path) return (effect === done || (effect === "write" && done === "delete" && confirms)) && names(about, path);
    const addresses = about.toLowerCase().match(ADDRESS) ?? [];
    return (
      (effect === done || (effect === "send" && done === "publish")) &&
      // Under "ask me before you send", "email Bob" still asks. A task's rule gives way to the next order.
      (confirms || rule.reach === "task") &&
      (effect !== "send" || addresses.length === 0 || addresses.some((address) => addressed.includes(address)))
    );
  };
  // One change to a file can take several edits.
  const keys = breaches.flatMap(({ effect, path }) => (effect === "write" && path ? [] : `${effect} ${path ?? ""}`));
  const isOneThing = new Set(keys).size === keys.length || breaches.every(({ path }) => path);
  const isCovered = breaches.every((breach) => consent.grants.some((grant) => allows(grant, breach)));
  return isCovered && isOneThing && !keys.some((key) => consent.spent.has(key)) ? keys : undefined;
}
