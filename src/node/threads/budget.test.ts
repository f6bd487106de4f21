import { expect, it } from 'vitest';
import { workersFor } from './budget.js';

const MEGABYTE = 2 ** 20;
const large = { cores: 64, freeBytes: 256_000 * MEGABYTE };

it('gives a short job no worker, and a long one every core', () => {
  expect(workersFor({ milliseconds: 20 }, large)).toBe(0);
  expect(workersFor({ milliseconds: 3_600_000 }, large)).toBe(64);
  expect(workersFor({}, { ...large, cores: 3 })).toBe(3);
});

it('keeps a job of seconds to a few workers on a large machine', () => {
  const workers = workersFor({ milliseconds: 3000, bytesPerThread: 40 * MEGABYTE }, large);
  expect(workers).toBeGreaterThanOrEqual(2);
  expect(workers).toBeLessThanOrEqual(4);
});

it('stays inside the memory of a small container on a large host', () => {
  const cost = { milliseconds: 3_600_000, bytesPerThread: 100 * MEGABYTE };
  expect(workersFor(cost, { cores: 64, freeBytes: 512 * MEGABYTE })).toBe(2);
  expect(workersFor(cost, { cores: 64, freeBytes: 100 * MEGABYTE })).toBe(0);
  expect(workersFor(cost, { cores: 64, freeBytes: -MEGABYTE })).toBe(0);
});
