// Lasting statements, by grammar: person, tense, aspect and the kind of object. The lists are classes of words
// (pronouns, moods, verbs of thinking), and mostly say what to leave out. None says what a fact may be about.
import { type Grammar, LASTS, type Lasts } from "./form.ts";

const any = (words: string): string => `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;
const has = (pattern: string): RegExp => new RegExp(`\\b${pattern}\\b`, "i");
const starts = (pattern: string): RegExp => new RegExp(`^${pattern}(?![\\w'-])`, "i");

export const RELATIVE = any(`wife husband partner spouse girlfriend boyfriend fianc[eé]e? sons? daughters? kids? child
  children baby twins mother father mom mum dad parents sisters? brothers? grand\\w+ aunt uncle niece nephew cousin`);
const NUMBER = any("\\d+ one two three four five six seven eight nine ten twelve twenty");
const MOOD = any(`glad happy sad sorry sure certain ready fine good great ok okay alright well busy free tired hungry
  thirsty sleepy sick ill cold hot late early proud lucky curious keen eager nervous anxious angry mad upset unsure
  unable able aware unaware hopeful thankful grateful positive serious right wrong done stuck lost gone broke drunk
  awake alone home away back here there down up out off over in on at about with without for like as all so too very
  really super quite pretty just still also almost already always never now currently kinda more much such gonna one
  new open close set game available confident optimistic ecstatic speechless no the my our`);
/** Verbs that report a thought, a wish or what is on a screen. */
const PASSING_VERB = any(`think know believe guess suppose hope wish want wanna need mean see hear feel bet agree
  disagree understand appreciate wonder remember recall forget promise swear admire doubt suggest recommend say tell ask
  get find try keep look seem wait imagine expect assume reckon plan intend mind care notice realize realise apologize
  gotta figure miss value treasure cherish thank owe let make give put set cut hit read access open connect log reach
  run load install start stop help decide stay remain become come go do be been have`);
const AUXILIARY = any(
  "am is are was were will would shall should can could may might must did \\w+'\\w+ had used just also still even",
);
const PAST = `(?:\\w+[^e\\W]ed|${any(`ate began bought broke brought built came caught chose drew drank drove fell felt
  flew forgot found gave got grew heard held kept knew left lost made meant met paid ran rode said sang sat saw sent shot
  slept sold spent spoke stood swam taught thought threw told took understood went woke won wore wrote`)})`;
const HABITUALLY = any("always never usually normally generally only mostly often rarely");
const DEGREE = `(?:${any("really absolutely also still actually generally much strongly just do")} )?`;

const PASSING_TIME = has(
  any(`today tonight tomorrow yesterday right_now at_the_moment for_now lately soon later yet again
    (?:this|next)_(?:morning|afternoon|evening|week|weekend|month|time|\\w+day) coming_up`),
);
/** Words that mean nothing outside their conversation. */
const POINTS = has(any("you your yours you're it it's this that that's these those them they him here there ones?"));
const VAGUE = starts(
  any(`how what when where why the a_lot a_bit a_few a_little a_couple some any all every\\w+ some\\w+ any\\w+ no\\w+ much
    many more lots so such to up out on off back about with for in at of my our his her their me us myself each both no`),
);
/** What one has for the length of a conversation. */
const AT_HAND = has(
  any(`questions? ideas? problems? issues? errors? bugs? requests? feeling favou?r doubts? thoughts? plans? meetings?
    calls? time fun lists? files? tasks? points? updates? news pics? pictures? photos? minutes? hours? access mess blast
    stor(?:y|ies) headache deadline appointment interview faith hope`),
);
const NAME = "\\p{Lu}[\\p{L}'.-]+";
const NOUN = "(?:[\\p{Ll}'-]+ ){1,3}?";

const isSpecific = (object: string): boolean => object !== "" && !VAGUE.test(object) && !AT_HAND.test(object);
const after = (text: string, pattern: string): string | undefined =>
  new RegExp(`^${pattern}(?: |$)(.*)`, "is").exec(text)?.[1];

/** What follows "I am": a class or a condition, where a mood would take "so" or "very" and an activity "-ing". */
function isState(complement: string): boolean {
  const rest = complement.replace(/^(?:(?:not|no longer|also|actually|now|severely|highly|deathly|originally) )+/i, "");
  // These mean nothing without what the other person just named.
  if (
    /\b(?:fan|allergic|addicted|intolerant)(?: too| as well)?$/i.test(rest) &&
    /^(?:an? (?:\w+ )?)?\w+(?: too| as well)?$/.test(rest)
  )
    return false;
  const kind = after(rest, "an?");
  if (kind !== undefined)
    return isSpecific(rest) && isSpecific(kind) && !/^(?:bit|little|tad|(?:mix|kind|sort) of)\b/i.test(kind);
  if (starts(`(?:from|based in|married|engaged|divorced|widowed|retired|(?:afraid|scared|terrified) of)`).test(rest))
    return true;
  if (/^\d{1,3}(?: years old| weeks pregnant|$)/.test(rest)) return true;
  const [first = "", second = "", ...more] = rest.split(" ");
  if (starts(MOOD).test(first) || /^\w+(?:ing|ed|ly|ful)$|^\d|^$/i.test(first) || /^afraid$/i.test(first)) return false;
  return more.length === 0 || /^(?:to|and|in|since)$/.test(second) || /^(?:and|since)$/.test(more[0] ?? "");
}

const CHANGED = starts(
  `(?:(?:have|just|recently|finally|also) )*${any(`(?:moved|relocated)_(?:back_)?(?:from_\\S+_)?to was_born grew_up
    was_diagnosed been_diagnosed got_(?:married|engaged|divorced) became_an? no_longer gave_up_\\w+ing
    (?:quit|stopped)_\\w+ing started_working_(?:at|for|as)`)}`,
);
const SINCE = has(`(?:for (?:about |over |almost )?${NUMBER} years|since (?:\\d{4}|I was|childhood))`);
const EVERY = has(`(?:every (?:other )?(?:day|morning|evening|night|week|weekend|month|year|\\w+day)|on \\w+days)`);

/** What follows the subject. */
function predicateLasts(predicate: string): Lasts | undefined {
  const complement = after(predicate, "(?:am|is|are)");
  if (complement !== undefined) return isState(complement) ? LASTS.state : undefined;
  if (CHANGED.test(predicate)) {
    const place = after(predicate, ".*?(?:moved|relocated) .*?to");
    return place !== undefined && /^(?:the (?!\p{Lu})|an? |another )/u.test(place) ? undefined : LASTS.state;
  }
  if (/^(?:have|has) /.test(predicate) && SINCE.test(predicate)) return LASTS.habit;

  // What one lacks one of is mostly lacked for now.
  if (/^(?:don't|doesn't) have an? /.test(predicate)) return undefined;
  const owned = after(predicate, `${DEGREE}(?:(?:don't|doesn't) )?(?:have got|have|has)`);
  if (owned !== undefined) {
    const isTense = starts(`(?:${PAST}|\\w+(?:en|ly|wn)|done|gone|had|not|got|put|set|read|run|come|${MOOD})`).test(
      owned,
    );
    const isShort = owned.split(" ").length <= 4 || /\b(?:named|called)\b/.test(owned);
    return !isTense && isShort && isSpecific(owned) ? LASTS.state : undefined;
  }

  const [, habit, negation, verb = "", object = ""] =
    new RegExp(`^${DEGREE}(${HABITUALLY} )?((?:don't|doesn't|do not|can't|cannot) )?([a-z']+) ?(.*)`, "is").exec(
      predicate,
    ) ?? [];
  if (
    starts(`(?:${AUXILIARY}|${PAST}|\\w+ly|\\w{3,}ing|never|always|too|all|both|and|sure)`).test(verb) &&
    !/^[ar]e?p?ply|^fly/.test(verb)
  )
    return undefined;
  if (/^(?:lives?|works?|stud(?:y|ies))$/.test(verb) && /^(?:in|at|for|as|near|with|alone|from)\b/.test(object))
    return LASTS.state;
  if (habit && /^(?:always|never|usually|normally)/i.test(habit) && object !== "")
    return /^(?:know|think|say|feel|forget|find|look|appreciate|believe)/.test(verb) ? undefined : LASTS.habit;
  if (EVERY.test(object)) return LASTS.habit;
  if (starts(`${PASSING_VERB}s?`).test(verb)) return undefined;
  if (negation && object === "") return LASTS.habit;
  const generic = object.replace(/^to (?=\w)/, "");
  const isTaste = /^(?:love|like|enjoy|adore|hate|dislike|prefer)s?$/.test(verb);
  if (isTaste ? generic === "" || VAGUE.test(generic) : !isSpecific(generic)) return undefined;
  if (/^(?:love|like|enjoy|adore)s?$/.test(verb) && !negation)
    return generic.split(" ").length <= 5 && !/\b(?:the|how)\b/.test(generic) ? LASTS.taste : undefined;
  return negation || verb.startsWith("prefer") ? LASTS.state : LASTS.habit;
}

const NAMES_SOMEONE = new RegExp(`^(?:[Mm]y|[Oo]ur) ${NOUN}(?:(?:is|are) (?:called |named )?)?(?!I\\b)${NAME}`, "u");
const OF_A_RELATIVE = new RegExp(`^(?:my|our) (?:\\w+ )?${RELATIVE}(?: and I)? (.+)`, "is");
const LINKING = has(
  `(?:${PAST}|${AUXILIARY}|\\w+ing|has|have|of|to|in|on|at|for|with|from|and|about|says|thinks|needs)`,
);

function possessiveLasts(clause: string): Lasts | undefined {
  const named = NAMES_SOMEONE.exec(clause)?.[0];
  const between = named?.replace(/ (?:(?:is|are) (?:called |named )?)?\S+$/, "");
  if (between && !LINKING.test(between) && !AT_HAND.test(between)) return LASTS.state;
  if (POINTS.test(clause)) return undefined;
  const predicate = OF_A_RELATIVE.exec(clause)?.[1];
  if (predicate) return predicateLasts(predicate);
  const [, noun = "", value = ""] = /^(?:my|our) ((?:[\w'-]+ ){1,4}?)(?:is|are) (.+)/is.exec(clause) ?? [];
  if (AT_HAND.test(noun) || LINKING.test(noun)) return undefined;
  if (/^favou?rite \w/i.test(noun)) return LASTS.taste;
  if (/\bname $/.test(noun) || /^(?:(?:on|in) (?:the )?)?(?:\+?\d|\p{Lu})|^\S+@\S/u.test(value)) return LASTS.state;
  return /^\w+(?:ic|ant) to \w/.test(value) ? LASTS.state : undefined;
}

export const english: Grammar = {
  endsOwnVoice: has(
    any(`imagine(?!_how) suppose(?<!I_suppose) supposing pretend hypothetical(?:ly)? let's_say what_if role-?play act_as
      in_character for_example for_instance wrote writes texted (?:he|she|they|it)_(?:said|says|reads)`),
  ),
  handsOverText: new RegExp(
    `\\b${any(`translat\\w+ proof-?read rewrite rephrase paraphrase summari[sz]e grammar lyrics forwarded pasted?
      (?:this|the_following|below)_(?:text|e?mail|message|sentence|letter|post|review|note|bio)
      (?:write|draft)_(?:me_)?an?_(?:\\w+_)?(?:story|poem|song|monologue|dialogue)`)}\\b|^(?:dear \\w|(?:from|subject|sent): |(?:(?:best|kind) )?(?:regards|sincerely)\\b)`,
    "im",
  ),
  aside:
    /\b(?:btw|by the way|fyi|ps|note|remember(?: this)?|reminder|update|correction|news|about me|also|thing|know)$/i,
  unreal: has(
    any(`if unless whether would could might maybe perhaps wish as_though kidding joking jk said says claims thinks
      told_me not_true dreamt dreamed`),
  ),
  asks: starts(
    `(?:(?:so|and|but) )?${any(`what what's when where which who why how is are do does did can could would will should
      any please tell give find book show suggest recommend make help`)}`,
  ),
  opener: new RegExp(
    `^(?:${any(`oh ah and but also so well yes yeah no btw by_the_way fyi actually anyway plus now these_days because
      since as just_so_you_know (?:please_)?(?:remember|note|keep_in_mind|don't_forget)(?:_that)?`)} )+`,
    "i",
  ),
  lasts(text) {
    const clause = text
      .replace(/^i'?m\b/i, "I am")
      .replace(/^we're\b/i, "We are")
      .replace(/^(i|we)'ve\b/i, "$1 have")
      .replace(/^(my name)'s\b/i, "$1 is")
      .replace(/\b(don|can)t\b/, "$1't");
    if (PASSING_TIME.test(clause)) return undefined;
    if (/^(?:[Pp]lease )?[Cc]all me \p{Lu}/u.test(clause)) return LASTS.state;
    if (/^(?:my|our) /i.test(clause)) return possessiveLasts(clause);
    const [, subject, predicate] = /^(i|we) (.+)/is.exec(clause) ?? [];
    if (!predicate || POINTS.test(predicate)) return undefined;
    // "We" is as often the speaker and the listener, or people at large.
    const isHousehold =
      /^(?:(?:have|just|recently|now) )*(?:live|moved|relocated|own|have (?:an?|one|two|three|four|five|\d+) |got (?:married|engaged)|don't|never|always|are (?:veg|from|married))/i;
    return subject?.toLowerCase() === "i" || isHousehold.test(predicate) ? predicateLasts(predicate) : undefined;
  },
};
