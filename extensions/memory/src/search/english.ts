/** Forms that a suffix stemmer cannot join: the base comes first. */
export const BASE_FORMS: ReadonlyMap<string, string> = new Map(
  `become:became begin:began:begun break:broke:broken bring:brought build:built buy:bought catch:caught
  child:children choose:chose:chosen come:came draw:drew:drawn drink:drank drive:drove:driven
  eat:ate:eaten fall:fell:fallen feed:fed feel:felt fight:fought find:found fly:flew:flown forget:forgot:forgotten
  get:got:gotten give:gave:given go:went:gone:goes grow:grew:grown hear:heard hold:held keep:kept know:knew:known
  lead:led learn:learnt leave:left lose:lost make:made mean:meant meet:met pay:paid ride:rode:ridden run:ran
  say:said see:saw:seen sell:sold send:sent shoot:shot sing:sang:sung sit:sat sleep:slept speak:spoke:spoken
  spend:spent stand:stood steal:stole:stolen swim:swam take:took:taken teach:taught tell:told think:thought
  throw:threw:thrown understand:understood wake:woke wear:wore:worn win:won write:wrote:written person:people
  woman:women man:men foot:feet tooth:teeth favorite:favourite color:colour:colours
  database:db repository:repo configure:config:configuration`
    .split(/\s+/)
    .flatMap((entry) => {
      const [base = "", ...forms] = entry.split(":");
      return forms.map((form) => [form, base] as const);
    }),
);

export const ASKS_WHEN =
  /^\W*when\b|\b(?:how long|(?:what|which) (?:year|month|day|date|time))\b|什么时候|何时|いつ|언제/i;
export const TELLS_WHEN =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this|past) (?:\w+ )?(?:night|week|weekend|month|year|summer|winter|spring|fall|\w+day|mon|tues|wed|fri|sat|sun)|(?:19|20)\d\d|years?|months?|weeks?)\b|昨天|今天|明天|上周|下周|去年/i;
export const FIRST_PERSON = /\b(?:i|my|me|we|our)\b|我/gi;
export const SECOND_PERSON = /\b(?:you|your)\b|你/gi;
