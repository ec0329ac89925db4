/** Without case, accents and punctuation. */
const plain = (text: string): string =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/['’]|[\u0300-\u036f]/g, '')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();

/**
 * Tests for the entries of these lists, which are parted by commas. A wording may go on after an entry of several
 * words, and after any entry with a slash or bracket: "Prefer not to say", "Refused / no answer".
 */
function anyOf(lists: string[]): (text: string) => boolean {
  const entries = lists.join().split(',').map(plain);
  const choices = entries.map((entry) => entry + (entry.includes(' ') ? '( |$)' : '$'));
  const pattern = new RegExp(`^(i |ich |ik |je |jag |jeg )?(${choices.join('|')})`);
  return (text) => text.length < 80 && pattern.test(plain(text.split(/[/,;(、（]/)[0]));
}

/** Whether a wording says that no answer was given. */
export const meansNoAnswer = anyOf([
  "don't know,do not know,dk,na,dk na,refused,refusal,no answer,not applicable,not asked,not answered,skipped,skipped on,prefer not to",
  "would rather not say,rather not say,inapplicable,iap,does not apply,doesn't apply,not available,declined",
  'weiß nicht,weiss nicht,weiß ich nicht,weiß es nicht,keine angabe,verweigert,kann ich nicht,nicht beurteilbar',
  'ne sais pas,ne sait pas,nsp,sans réponse,non réponse,ne se prononce pas,préfère ne pas,refus',
  'no sé,no sabe,no lo sé,no contesta,no responde,no aplica,prefiero no,não sei,não sabe,não respondeu,prefiro não',
  'non so,non sa,non saprei,non risponde,weet niet,weet het niet,weet ik niet,geen antwoord,wil niet zeggen,nvt',
  'vet inte,vet ej,vet ikke,ved ikke,veit ekki,en osaa sanoa,en tiedä,ei osaa sanoa,ei oska öelda,nezinu,nežinau',
  'nie wiem,odmowa,nevím,neví,neviem,ne vem,ne znam,nem tudom,nem tudja,nu știu,bilmiyorum,δεν ξέρω,δεν γνωρίζω',
  'не знаю,не знам,нет ответа,отказ,لا أعرف,لا أعلم,לא יודע,पता नहीं,tidak tahu,không biết,ไม่ทราบ,sijui',
  '不知道,不适用,不適用,拒绝回答,拒答,わからない,分からない,わかりません,無回答,모름,모르겠다,잘 모르겠다,잘 모름,무응답',
]);

/** Whether a wording such as "Not sure" is no answer, unless a file places it inside a scale. */
export const meansUnsure = anyOf([
  "not sure,am not sure,I'm not sure,unsure,no opinion,can't choose,cannot choose,can't say,cannot say,hard to say",
  "haven't thought,haven't heard,never heard,other,other party,missing,keine meinung,unsicher,sans opinion,sans avis,sin opinión",
  'geen mening,ingen åsikt,ingen uppfattning,trudno powiedzieć,nie mam zdania,fikrim yok,затрудняюсь ответить',
  '不确定,不確定,不清楚,说不清',
]);
