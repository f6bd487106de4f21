import { expect, it } from 'vitest';
import { joinLists, splitAround } from './kinds.js';

const KNOWN = ['Price', 'fees', 'Price, fees', 'Support'];

it.each([
  [['Price, fees'], ['Price, fees']],
  [['Support,Price,fees'], ['Support', 'Price, fees']],
  [
    ['Price', 'fees'],
    ['Price', 'fees'],
  ],
  [['fees, Price'], ['fees', 'Price']],
])('reads the values %j as the labels %j', (values, labels) => {
  expect(splitAround(KNOWN, values.reduce(joinLists))).toEqual(labels);
});
