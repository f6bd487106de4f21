import { type Controls, warn } from './controls.js';
import { counted, grouped, listed } from './phrases.js';
import { option } from './remedies.js';

const FEWEST_TO_JUDGE = 10;

/** Warns of labels that look misread: the wrong column, several labels in one cell, or one label spelt in two ways. */
export function warnOfOddLabels(documentsByLabel: ReadonlyMap<string, number>, controls: Controls): void {
  const labels = [...documentsByLabel.keys()];
  const once = labels.filter((label) => documentsByLabel.get(label) === 1);
  if (labels.length >= FEWEST_TO_JUDGE && once.length > labels.length / 2) {
    const share = `${grouped(once.length)} of ${counted(labels.length, 'label')}`;
    warn(
      controls,
      `${share} occur once, such as ${listed(once, 3)}. If those are not labels, pass ${option('labelColumn')}.`,
    );
  }

  for (const separator of [',', ';', '|']) {
    const isJoined = (label: string): boolean =>
      label.includes(separator) && label.split(separator).some((part) => documentsByLabel.has(part.trim()));
    const joined = labels.filter(isJoined);
    if (joined.length === 0) continue;
    warn(
      controls,
      `some labels look like several joined: ${listed(joined, 3)}. To split them, pass ${option('labelSeparator', separator)}.`,
    );
  }
  warnOfTwinLabels(labels, controls);
}

/** How one label comes to be spelt in two ways, and what both then share. */
const TWINS: readonly (readonly [string, (label: string) => string])[] = [
  ['letter case', (label) => label.toLowerCase()],
  ['a final "." or ".0"', (label) => label.replace(/\.0*$/, '')],
  ['spaces, width or unseen characters', (label) => label.normalize('NFKC').replace(/[\s\p{Cf}]+/gu, '')],
];

export function warnOfTwinLabels(labels: readonly string[], controls: Controls): void {
  for (const [difference, shared] of TWINS) {
    const keys = labels.map(shared);
    const spellings = new Map<string, number>();
    for (const key of keys) spellings.set(key, (spellings.get(key) ?? 0) + 1);
    const twins = labels.filter((_, at) => spellings.get(keys[at]) !== 1);
    if (twins.length === 0) continue;
    const problem = `some labels differ only in ${difference}, and stay apart: ${listed(twins)}.`;
    warn(controls, `${problem} If they mean the same, spell them alike.`);
  }
}
