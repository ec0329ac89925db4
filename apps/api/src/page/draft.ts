import type { Answer as AnswerTo } from '../schemas/quick.js';
import { call } from './client.js';
import { byId, h, note, reportingTo, setOptions } from './dom.js';
import { asLabels } from './fields.js';
import { nameOf, renderers, state, timeOf } from './state.js';

type Answer = AnswerTo<'support'>;

const percent = (share: number): string => share.toLocaleString('en', { style: 'percent' });

function tableOf({ support }: Answer): HTMLElement {
  const head = ['Group', 'People', 'Expected to agree', '90% interval'].map((title) => h('th', {}, title));
  const rows = support.map(({ attribute, group, people, expected, interval }) =>
    h(
      'tr',
      {},
      h('td', {}, group === null ? 'Everyone' : `${attribute}: ${group}`),
      h('td', {}, String(people)),
      h('td', {}, h('progress', { value: expected, ariaHidden: 'true' }), percent(expected)),
      h('td', {}, interval?.map(percent).join('–')),
    ),
  );
  return h('table', {}, h('tr', {}, ...head), ...rows);
}

/** The groups of the space's latest map that had a file of them. */
function groupsOf(space: string): string | undefined {
  for (const { request, state: own } of state.jobs)
    if (request.kind === 'map' && request.space === space && request.groups && own !== 'failed') return request.groups;
}

async function ask(): Promise<void> {
  const [space, statement] = [byId('space').value, byId('draft').value];
  byId('support').replaceChildren(note('Placing the statement…'));
  const answer = await call<Answer>('POST', `/spaces/${space}/support`, { statement, groups: groupsOf(space) }).finally(
    () => byId('support').replaceChildren(),
  );
  const caveat = 'These are predictions for the people who voted, not the result of a poll.';
  byId('support').replaceChildren(tableOf(answer), ...[...answer.warningParts.map(asLabels), caveat].map(note));
}

export function setUpDraft(): void {
  renderers.push(() => {
    const trained = state.jobs.filter(({ id }) => state.spaces.includes(id));
    const labels = new Map(trained.map(({ id, created }) => [id, `${nameOf(id)}, ${timeOf(created)}`]));
    for (const id of state.spaces) if (!labels.has(id)) labels.set(id, id);
    const before = byId('space').value;
    setOptions('space', [...labels]);
    if (byId('space').value !== before) byId('support').replaceChildren();
    byId('draft-section').hidden = labels.size === 0;
  });
  byId('space').onchange = () => byId('support').replaceChildren();
  byId('draft-form').onsubmit = reportingTo('draft-error', ask);
}
