import { expect, test } from '@jest/globals';
import { negate } from '../src/recipes/negation.js';

test.each([
  ['Rents should be capped.', 'Rents should not be capped.'],
  ['Die Geschäfte sollen am Sonntag geöffnet sein.', 'Die Geschäfte sollen am Sonntag nicht geöffnet sein.'],
  ['We need a tram.', 'We do not need a tram.'],
])('%s and its opposite turn into each other', (text, opposite) => {
  expect(negate(text)).toBe(opposite);
  expect(negate(opposite).replace('do need', 'need')).toBe(text);
});

test.each([
  'Some roads should be closed.',
  'Rents should be capped, and taxes raised.',
  'Should rents be capped?',
  'There should be no cars.',
  'Bahnen sollen billiger sein als Flüge.',
  'Ban cars',
  '計程車應該更便宜',
])('%s has no safe opposite', (text) => expect(negate(text)).toBeUndefined());
