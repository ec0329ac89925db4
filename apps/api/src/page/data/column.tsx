import type { ColumnDescription, Study, StudyItem } from '@beliefspace/data';
import type { OptionSchema } from '@beliefspace/workflows/options';
import type { VNode } from 'preact';
import { Field, Fields, fieldsOf, type Values } from '../kit/fields.js';
import { More } from '../kit/parts.js';
import { scaleOf, USES, type Use, usedAs, withScale, withUse } from './study.js';

const MOST_VALUES = 7;

const ITEM: OptionSchema = {
  missing: { type: 'list', label: 'Missing', help: 'codes that mean no answer, such as 99' },
  labels: { type: 'list', label: 'Labels', help: 'worded answers, from the lowest to the highest', sentences: true },
  kind: {
    type: 'text',
    label: 'Kind',
    help: 'a word for its set of beliefs; change is measured on those called moral',
  },
  importance: {
    type: 'number',
    label: 'Importance',
    help: 'for the target belief: a column of ratings, or their mean',
  },
};

export interface StudyProps {
  columns: ColumnDescription[];
  study: Study;
  /** Whether the study is the server's draft, which the user has yet to change. */
  isGuessed: boolean;
  onChange: (study?: Study) => void;
}

function Scale({
  scale,
  isItem,
  onChange,
}: {
  scale: StudyItem;
  isItem: boolean;
  onChange: (scale: StudyItem) => void;
}): VNode {
  const [low, high] = [scale.range ?? []].flat();
  // Wordings with numbers of their own come from a study file, and stay as they are.
  const schema = fieldsOf(ITEM, (field) =>
    field === 'labels' ? Array.isArray(scale.labels ?? []) : isItem || field === 'missing',
  );
  const change = (changes: Values): void => onChange({ ...scale, ...changes });
  return (
    <>
      <Field
        spec={{ type: 'number', label: 'Range from' }}
        value={low}
        onChange={(own) => change({ range: [own, high] })}
      />
      <Field spec={{ type: 'number', label: 'to' }} value={high} onChange={(own) => change({ range: [low, own] })} />
      <Field
        spec={{ type: 'boolean', label: 'Reversed' }}
        value={scale.reversed}
        onChange={(reversed) => change({ reversed })}
      />
      <More label="Labels, missing…" open={scale.missing !== undefined}>
        <Fields schema={schema} values={{ ...scale }} onChange={change} />
      </More>
    </>
  );
}

export function Column({
  column,
  columns,
  study,
  isGuessed,
  onChange,
}: StudyProps & { column: ColumnDescription }): VNode {
  const { name, text, values, distinct, reason } = column;
  const [use, scale] = [usedAs(study, column), scaleOf(study, column)];
  const some = values
    .toSorted(new Intl.Collator('en', { numeric: true }).compare)
    .slice(0, MOST_VALUES)
    .join(', ');
  return (
    <fieldset class="column">
      <legend>{name}</legend>
      <small>
        {text && `${text} – `}
        {distinct > MOST_VALUES ? `${distinct.toLocaleString('en')} values, such as ${some}` : some}
        {use === 'other' && isGuessed && reason && ` – ${reason}`}
      </small>
      <Field
        spec={{ label: 'Use as', required: true }}
        value={use}
        choices={Object.entries(USES)}
        onChange={(own: Use) => onChange(withUse(study, column, own, columns))}
      />
      {scale && (
        <Scale scale={scale} isItem={use === 'item'} onChange={(own) => onChange(withScale(study, column, own))} />
      )}
    </fieldset>
  );
}
