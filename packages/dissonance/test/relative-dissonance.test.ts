import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { measureDissonance } from '../src/index.js';

test('d* ignores scale, shift and which belief is which', () => {
  const point = fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 3, maxLength: 3 });
  const property = fc.property(point, point, point, (person, agree, disagree) => {
    const move = (values) => values.map((value) => 4 * value + 7);
    const plain = measureDissonance(person, { agree, disagree });
    const moved = measureDissonance(move(person), { agree: move(disagree), disagree: move(agree) });
    expect(moved.relativeDissonance).toBe(plain.relativeDissonance);
    expect(plain.relativeDissonance).toBeGreaterThanOrEqual(0);
  });
  fc.assert(property, { seed: 1 });
});
