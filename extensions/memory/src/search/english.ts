const words = (text: string): string[] => text.trim().split(/\s+/);

export const STOP_WORDS: ReadonlySet<string> = new Set(
  words(`a about after again all also am an and any are as at be because been before being both but by can could d did
  didn do does doesn doing don done during each else ever for from had has have having he her here hers herself him
  himself his how i if in into is isn it its just kind kinds likely ll m many me might mine more most much my myself no
  nor not of off on once only or other our ours out over own please re really s she should so some such t than that the
  their theirs them themselves then there these they this those through to too type types until up us ve very was wasn
  we were what when where which while who whom whose why will with would you your yours
  的 了 是 在 我 你 他 她 它 们 吗 呢 吧 啊 和 与 有 这 那 哪 个 也 都 就 请 谁 什么 怎么 哪里 哪儿 哪个 我们 我的 你的 一下 多少`),
);

/** Forms that a suffix stemmer cannot join, and everyday short forms: the base comes first. */
export const BASE_FORMS: ReadonlyMap<string, string> = new Map(
  words(`become:became begin:began:begun break:broke:broken bring:brought build:built buy:bought catch:caught
  child:children:kid:kids:kiddos choose:chose:chosen come:came draw:drew:drawn drink:drank drive:drove:driven
  eat:ate:eaten fall:fell:fallen feed:fed feel:felt fight:fought find:found fly:flew:flown forget:forgot:forgotten
  get:got:gotten give:gave:given go:went:gone:goes grow:grew:grown hear:heard hold:held keep:kept know:knew:known
  lead:led learn:learnt leave:left lose:lost make:made mean:meant meet:met pay:paid ride:rode:ridden run:ran
  say:said see:saw:seen sell:sold send:sent shoot:shot sing:sang:sung sit:sat sleep:slept speak:spoke:spoken
  spend:spent stand:stood steal:stole:stolen swim:swam take:took:taken teach:taught tell:told think:thought
  throw:threw:thrown understand:understood wake:woke wear:wore:worn win:won write:wrote:written person:people
  woman:women man:men foot:feet tooth:teeth mother:mom:mum:moms father:dad grandmother:grandma grandfather:grandpa
  favorite:favourite:fave:fav:favourites color:colour:colours family:fam photo:pic:pics:picture:pictures:photograph
  movie:film:films dog:pup:pups:puppy:puppies:doggo cat:kitten:kitty husband:hubby business:biz tournament:tourney
  database:db repository:repo configure:config:configuration birthday:bday vacation:vacay`).flatMap((entry) => {
    const [base = "", ...forms] = entry.split(":");
    return forms.map((form) => [form, base] as const);
  }),
);

/** A question names a class, and the answer a member of it. Each line: the asking words, then what may answer them. */
export const CLASSES = `
pet animal: dog cat turtle bird fish horse rabbit hamster snake lizard parrot pet
family relative parent: mother father sister brother son daughter child wife husband aunt uncle cousin grandmother grandfather family parent
child: son daughter baby toddler
partner spouse marry relationship: wife husband girlfriend boyfriend wedding marry partner single dating
friend: buddy pal mate colleague
job career work profession occupation: job career work company hire office business intern employ
school education study degree: school college university class course degree graduate study
hobby activity pastime interest: hobby hike camp paint read swim run cook bake game dance yoga garden fish climb travel write
sport exercise workout fitness: basketball football soccer tennis golf run swim yoga gym boxing surf ski bike hike workout weights
outdoor nature: hike camp trail mountain beach park lake forest picnic kayak
art artwork: paint draw pottery sculpture sketch
music instrument band musician artist song: guitar piano violin drum concert band song sing music album
book author novel read: book novel series read author
movie: watch trilogy cinema
food meal dish eat recipe cook: dinner lunch recipe cook bake salad soup pasta pizza chicken cake
dessert sweet bake: cake cookie pie cream chocolate pudding tart
drink beverage: coffee tea beer wine juice
travel trip visit vacation country city place location: trip travel visit vacation fly tour city
live home move: live move house apartment home hometown
car vehicle: car truck drive motorcycle
health illness injury medical: doctor hospital injury hurt sick pain surgery ankle knee allergy
allergy allergic: allergy allergic intolerant
event: festival concert party conference parade fair workshop competition fundraiser convention
buy purchase: buy purchase order
gift present: gift give present
feel emotion: feel happy sad proud excited scared grateful nervous
problem setback challenge difficulty struggle: tough hard lose fail reject struggle setback problem
achievement accomplish award: win award medal trophy finish promote
plan goal future: plan goal hope dream
like enjoy favorite love prefer: love enjoy favorite fan passion prefer
relax stress destress: relax calm stress unwind peace escape
recommend suggest advice: recommend suggest try tip advice
start begin: start begin launch open join
attend participate join: attend join participate
volunteer charity: volunteer donate charity shelter fundraiser
die death: pass die lose
inspire motivate: inspire motivate
`;

/** Each line holds words that may stand for one another. */
export const SYNONYMS = `
hurt injury injure wound
store shop boutique
contest competition tournament championship compete
colleague coworker workmate teammate
help support assist aid
business company startup venture
house home apartment
fix repair restore mend
broken damage break
error bug fault failure crash
delete remove erase
make create build craft
show exhibit exhibition display
class course lesson workshop
talk speech presentation
promote advertise campaign marketing
get receive acquire obtain
finish complete
child childhood young
happy happiness joy glad
afraid scared fear
sad upset disappointed
symbolize symbol represent mean
religious religion faith church
money financial finance cash budget
cost price fee
meeting appointment call
deadline due
boss manager supervisor
phone mobile cellphone
email mail
doctor physician checkup
ill sick illness
adopt rescue
teach coach mentor train
walk stroll hike
story script screenplay
`;

export const ASKS_WHEN =
  /^\W*when\b|\b(?:how long|(?:what|which) (?:year|month|day|date|time))\b|什么时候|何时|いつ|언제/i;
export const TELLS_WHEN =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this|past) (?:\w+ )?(?:night|week|weekend|month|year|summer|winter|spring|fall|\w+day|mon|tues|wed|fri|sat|sun)|(?:19|20)\d\d|years?|months?|weeks?)\b|昨天|今天|明天|上周|下周|去年/i;
export const FIRST_PERSON = /\b(?:i|my|me|we|our)\b|我/gi;
export const SECOND_PERSON = /\b(?:you|your)\b|你/gi;
