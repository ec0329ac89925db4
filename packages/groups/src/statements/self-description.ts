const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;

const ADVERBS = `(?:${anyOf("not do_not don't no_longer never currently now also either still mainly usually personally")} )*`;
const AGE = `(?:${anyOf('aged? between under over above below about at_least older_than younger_than less_than more_than in_my the_age_of the_ages_of age_of')} )*(?:\\d+(?![\\d%])|${anyOf('teens twent thirt fort(?:y|ies) fift sixt sevent eight')})`;
const STATUS =
  anyOf(`male female non-?binary trans(?:gender)? cis(?:gender)? gay lesbian bisexual straight queer lgbt\\S*
  white black asian hispanic latin[aox] m[aā]ori p[aā]keh[aā] pasifika indigenous christian muslim jewish catholic religious
  (?:un|self[-_]|under)?employed retired married single divorced widowed disabled homeless pregnant registered enrolled
  working_(?:in|at|as|for|full|part) studying renting living_(?:in|with|alone) looking_for_(?:work|a_job) out_of_work born from
  in_(?:paid|full|part|work|school|college|education|employment) (?:working|middle|upper)[-_]class the_(?:owner|parent|mother|father)`);
const DOING = anyOf(`live reside work own rent earn study commute attend receive grew_up identify_as consider_myself
  (?:can_)?speak voted belong_to run_(?:a|my) drive_(?:a|to) moved_(?:to|here)`);
const HAVING = `(?:${anyOf('a an no my one two three any young school-aged? dependent university college postgraduate full-time part-time driv\\S+')} )*${anyOf(
  'lived worked been_(?:living|working|unemployed|homeless) child(?:ren)? grandchildren kids degree job mortgage car disability licen[cs]e',
)}`;
const TRAIT = anyOf(`age gender sex ethnic\\S* race religion nationality occupation (?:highest|first|native)_\\S+
  (?:(?:annual|personal|total|household|family)(?:'s)?_)*(?:income|salary)(?!_tax) (?:home|house|job|workplace)_is_(?:in|rented|owned)`);

/** How a statement of fact about the speaker begins, in English, German, French, Spanish, Dutch and Chinese. */
const OPENINGS = [
  `i(?: am|'m| was) ${ADVERBS}(?:${AGE}|an? |${STATUS}(?!\\p{L}))`,
  `i ${ADVERBS}${DOING}\\b`,
  `i(?: ${ADVERBS}have|'ve) ${ADVERBS}${HAVING}\\b`,
  `my ${TRAIT}\\b`,
  `ich (?:wohne|lebe (?:in|auf|am|im|allein)|arbeite|studiere|besitze|habe (?:\\S+ )?kind|bin (?:(?:über|unter|zwischen|älter als|jünger als) )?(?:\\d|eine? (?:frau|mann)|männlich|weiblich|student|schüler|rentner|pensionist|arbeitslos|selbstst?ändig|angestellt|berufstätig|verheiratet|mieter|landwirt))`,
  `j'habite|je (?:vis (?:à|en|dans)|travaille|suis (?:une? )?(?:femme|homme|étudiant|retraité|au chômage|salarié|locataire|propriétaire))|j'ai (?:(?:entre|plus de|moins de) )?\\d`,
  `(?:yo )?(?:vivo en|trabajo (?:en|como)|soy (?:una? )?(?:mujer|hombre|estudiante|jubilad|autónom)|estoy (?:jubilad|desemplead|en paro)|tengo (?:(?:entre|más de|menos de) )?\\d)`,
  `ik (?:woon|werk|studeer|ben (?:(?:tussen de|ouder dan|jonger dan) )?(?:\\d|(?:een )?(?:man|vrouw|student|gepensioneerd|werkloos)))`,
  '我(?:目前)?(?:居?住在|今年|的年[齡龄]|在.{1,10}工作|[沒没]?有.{0,8}(?:駕照|駕駛執照|驾照|小孩|孩子)|[沒没]?有.{0,10}[用叫搭乘][過过]|不?是.{0,8}(?:[男女][性生]|[學学]生|司[機机]|[業业]者|居民))',
];
const OPENING = new RegExp(`^(?:${OPENINGS.join('|')})`, 'u');

/** Signs that a view follows the fact, or that the opening was a figure of speech. */
const VIEW = new RegExp(
  [
    `\\b${anyOf(`should\\S* must ought needs? because so too would will want think believ\\S+ feel hope fear wish love hate like
      support\\S* oppos\\S+ opponent proponent advocate fan s[ck]eptic\\S* against worried concerned bit little lot hard enough deserve afford
      can't cannot weil aber soll\\S* muss gerne? parce mais devrait porque pero debería omdat maar moet`)}\\b`,
    '\\bbut (?!under|less|below|younger|not? )',
    '(?:\\band|\\bund|,) (?:i|we|it|they|the|this|there|ich|wir|es)\\b',
    '(?<!\\.\\p{L}|\\bst)[.!?;:] \\p{L}{2}|[，。；].|覺得|觉得|認為|认为|應該|应该',
  ].join('|'),
  'u',
);

const LONGEST = 140;

/**
 * Whether a statement plainly describes the voter, as "I am unemployed" and "My household income is under $50,000" do,
 * and states no view. It goes by wording alone, and misses what is put in an unusual way.
 */
export function isSelfDescription(statement: string): boolean {
  if (statement.length > LONGEST) return false;
  const text = statement
    .toLowerCase()
    .replace(/[’‘`´]/g, "'")
    .replace(/\s+/g, ' ')
    .replace(/^[\s"“'*-]+/, '')
    .trim();
  return OPENING.test(text) && !VIEW.test(text);
}
