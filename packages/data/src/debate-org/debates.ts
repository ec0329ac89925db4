import { InputError, quote } from '@beliefspace/core';
import { isObject, type JsonObject } from '../files/json.js';
import type { Ballots, Vote } from '../votes/ballots.js';

const AGREED = 'Agreed with after the debate';

const textOf = (value: unknown): string => (typeof value === 'string' ? value.trim() : '');

/** A debate's title is its statement. Each debater votes for their own side, and each voter for the side agreed with. */
export function addDebate(ballots: Ballots, key: string, debate: JsonObject): void {
  const place = `${ballots.path}, debate ${quote(key)}`;
  const { votes = [] } = debate;
  const sides = [1, 2].map((number): [string, Vote] => {
    const position = textOf(debate[`participant_${number}_position`]).toLowerCase();
    if (position === 'pro' || position === 'con')
      return [textOf(debate[`participant_${number}_name`]), position === 'pro' ? 1 : -1];
    throw new InputError(
      `${place}: participant_${number}_position is not Pro or Con. Use the file as it was published.`,
    );
  });
  if (typeof debate.title !== 'string' || !(votes === null || Array.isArray(votes))) {
    throw new InputError(`${place} lacks its title or its list of votes. Use the file as it was published.`);
  }
  const text = textOf(debate.title);
  const statement = text ? ballots.addStatement({ id: key, text, category: textOf(debate.category) }, place) : -1;
  const cast = (name: string, stance: Vote): void => {
    if (!name) ballots.blanks++;
    else if (statement < 0) ballots.rejected++;
    else ballots.add(ballots.personIndex(name), statement, stance);
  };
  for (const [name, stance] of sides) cast(name, stance);
  const choices: [string, Vote][] = [...sides, ['Tied', 0]];
  for (const vote of votes ?? []) {
    const marks = isObject(vote) && isObject(vote.votes_map) ? vote.votes_map : {};
    const chosen = choices.filter(([name]) => isObject(marks[name]) && marks[name][AGREED] === true);
    if (chosen.length === 0) ballots.blanks++;
    for (const [, stance] of chosen) cast(textOf(vote.user_name), stance);
  }
}
