import { existsSync, mkdirSync, readFileSync, utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { workspace } from '../../../test/support/command.js';
import { train } from '../../index.js';
import { replaceUnderLock } from './model-lock.js';
import { updatedModelFile } from './model-updates.js';

const MODEL = await train([{ text: 'a', label: 'x' }], { method: 'multinomial' });
const HOUR = 3600_000;

function locked(files) {
  const { path } = workspace({ m: MODEL.toBytes(), ...files });
  if (!existsSync(path('m.lock'))) mkdirSync(path('m.lock'));
  const update = () => replaceUnderLock(updatedModelFile(path('m'), [], {}), {}, async () => MODEL);
  const date = (offset) => utimesSync(path('m.lock'), new Date(), new Date(Date.now() + offset));
  return { lock: path('m.lock'), update, date };
}

it('waits for a lock that is dated in the future while it is renewed, and for 20 seconds after', async () => {
  await import('proper-lockfile');
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const { update, date } = locked();
  const done = vi.fn();
  date(HOUR);
  const updating = update().then(done);
  for (const renews of [true, true, false]) {
    await sleep(150);
    vi.advanceTimersByTime(19_000);
    if (renews) date(HOUR);
  }
  await sleep(150);
  expect(done).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1000);
  await updating;
});

it('clears a stale lock that is a plain file', async () => {
  const { lock, update, date } = locked({ 'm.lock': '' });
  date(-HOUR);
  await update();
  expect(existsSync(lock)).toBe(false);
});

it("names a file that has the lock's name and holds something, and leaves it", async () => {
  const { lock, update, date } = locked({ 'm.lock': 'mine' });
  date(-HOUR);
  await expect(update()).rejects.toThrow(/m\.lock: this has the name of the model's lock/);
  expect(readFileSync(lock, 'utf8')).toBe('mine');
});
