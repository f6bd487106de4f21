import { realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { statOrNothing } from './output-path.js';

const [OWNER, GROUP, OTHERS] = [0o600, 0o060, 0o006];
const [READ, ENTER] = [0o4, 0o1];
/** A folder with this bit gives its group to the files that are made in it. */
const SET_GROUP = 0o2000;

/** A folder and those around it, as far as the first that is in `known`, which gains them. */
function newFolders(folder: string, known: Set<string>): string[] {
  const found = [];
  for (let at = folder; !known.has(at); at = dirname(at)) {
    known.add(at);
    found.push(at);
  }
  return found;
}

/**
 * The widest mode for a new file at `path` that lets nobody read it who cannot read all of `inputs`. A private folder
 * protects an input as well as its own mode does, unless the output is in that folder too.
 */
export function modeWithin(path: string, inputs: readonly string[]): number {
  const home = realpathSync(dirname(path));
  const { mode: homeMode = 0, gid: homeGroup } = statOrNothing(home) ?? {};
  const group = homeMode & SET_GROUP ? homeGroup : process.getegid?.();
  let mode = OWNER | GROUP | OTHERS;
  function restrictTo({ mode: bits, gid }: { mode: number; gid: number }, permission: number): void {
    if (!(bits & permission)) mode &= ~OTHERS;
    // Where the input has another group, the members of the output's group are "others" to it.
    if (!(bits & (gid === group ? permission << 3 : permission))) mode &= ~GROUP;
  }
  const seen = new Set<string>();
  newFolders(home, seen);
  for (const input of inputs) {
    const stats = statOrNothing(input === '-' ? 0 : input);
    // The mode of a pipe says nothing about its data.
    if (!stats?.isFile() && !stats?.isDirectory()) continue;
    restrictTo(stats, READ);
    if (input === '-') continue;
    for (const folder of newFolders(dirname(realpathSync.native(input)), seen)) restrictTo(statSync(folder), ENTER);
  }
  return mode;
}
