import type { Panel } from '@beliefspace/core';
import { type Answers, sheetOf } from '../analysis/answers.js';
import { beliefsAt } from '../analysis/energies.js';
import type { ArmAnswers } from '../resampling/mirror.js';

export interface Arm extends ArmAnswers {
  name: string;
  control: boolean;
}

/** The people of each arm who have an energy before and after, by the arms' names. Without arms, all form one. */
export function collectArms(
  { arms }: Panel,
  intervention: NonNullable<Panel['intervention']>,
  beliefs: Answers,
): Arm[] {
  const members = new Map<string, number[]>();
  for (let person = 0; person < beliefs.people; person++) {
    const name = arms ? arms[person] : 'all';
    if (
      name === null ||
      !beliefsAt(beliefs, person, intervention.before) ||
      !beliefsAt(beliefs, person, intervention.after)
    )
      continue;
    if (!members.has(name)) members.set(name, []);
    members.get(name)?.push(person);
  }
  const gather = (people: number[], wave: number): Float64Array => {
    const table = new Float64Array(people.length * beliefs.size);
    for (const [row, person] of people.entries()) table.set(sheetOf(beliefs, person, wave), row * beliefs.size);
    return table;
  };
  return [...members]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, people]) => ({
      name,
      control: name === intervention.control,
      people: Int32Array.from(people),
      before: gather(people, intervention.before),
      after: gather(people, intervention.after),
    }));
}
