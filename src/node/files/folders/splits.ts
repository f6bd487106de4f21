// A data set often comes in parts, such as `train/` and `test/`, or `train-00000-of-00002.parquet`. Read as one, a model
// would learn its own test data, or take the parts' names for labels.
import { BagwiseError } from '../../../base/errors.js';
import { listed, quoted } from '../../../base/phrases.js';
import { option } from '../../../base/remedies.js';
import type { FoundFile } from './walk.js';

const SPLIT = /(?:^|[-_.= ])(train(?:ing)?|test(?:ing)?|dev|val(?:id|idation)?|eval(?:uation)?)(?=$|[-_. \d])/i;

interface SplitPlace {
  readonly name: string;
  /** The position in the file's path of the name that says so. */
  readonly at: number;
}

/**
 * A table's split may be named anywhere in its path. A document's own name is free, and so are the folders under its
 * label, so there only the first name counts.
 */
function splitOf({ folders, name }: FoundFile, areTables: boolean, wanted?: string): SplitPlace | undefined {
  const names = [...folders, name].slice(0, areTables ? undefined : 1).map((part) => part.toLowerCase());
  for (const [at, part] of names.entries()) {
    const isWanted = wanted !== undefined && (part === wanted || part.replace(/[-.].*/, '') === wanted);
    const found = isWanted ? wanted : SPLIT.exec(part)?.[1];
    if (found !== undefined) return { name: found, at };
  }
  return undefined;
}

function namesOf(places: readonly (SplitPlace | undefined)[]): string[] {
  return [...new Set(places.flatMap((place) => place?.name ?? []))];
}

/** "train" and "test" can be labels too, as "bus" and "docs" are. They are splits when nothing else stands beside them. */
function isLaidOutInSplits(files: readonly FoundFile[], areTables: boolean): boolean {
  const hasFolders = files.some(({ folders }) => folders.length > 0);
  const data = areTables || !hasFolders ? files : files.filter(({ folders }) => folders.length > 0);
  const places = data.map((file) => splitOf(file, areTables));
  const names = namesOf(places);
  if (names.length < 2 || data.some(({ isMail, folders }) => isMail && folders.length < 2)) return false;
  if (areTables || data.every(({ folders }, at) => places[at] === undefined || folders.length > 1))
    return hasFolders || areTables;
  return names.some((name) => name.startsWith('train')) && !places.includes(undefined);
}

export function refuseSeveralSplits(files: readonly FoundFile[], areTables: boolean, folder: string): void {
  if (!isLaidOutInSplits(files, areTables)) return;
  const names = namesOf(files.map((file) => splitOf(file, areTables)));
  const usual = names.find((name) => name.startsWith('train')) ?? names[0];
  const remedy = `Choose one, as with ${option('split', usual)}.`;
  throw new BagwiseError('bad-input', `this holds the splits ${listed(names)}. ${remedy}`, { file: folder });
}

/** The files of one split. The split's folder is taken off their paths, so that the folders under it are the labels. */
export function filesOfSplit(
  files: readonly FoundFile[],
  areTables: boolean,
  split: string,
  folder: string,
): FoundFile[] {
  const wanted = split.toLowerCase();
  const places = files.map((file) => splitOf(file, areTables, wanted));
  const chosen = files.flatMap((file, index) => {
    const place = places[index];
    if (place?.name !== wanted) return [];
    return { ...file, folders: file.folders.filter((part, at) => at !== place.at || part.includes('=')) };
  });
  if (chosen.length > 0) return chosen;
  const names = namesOf(places);
  const remedy =
    names.length > 0 ? `Pass ${option('split')} with one of ${listed(names)}.` : `Leave out ${option('split')}.`;
  throw new BagwiseError('bad-option', `there is no split ${quoted(split)} here. ${remedy}`, { file: folder });
}
