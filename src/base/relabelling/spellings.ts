// People spell one label in several ways: `Price` and `price`, or `1`, `01` and `1.0`. Such twins are one label.

import { type Controls, inform, warn } from '../controls.js';
import { byCodePoint } from '../labels.js';
import { LIMITS } from '../limits.js';
import { counted, grouped, listed, quoted } from '../phrases.js';
import { option } from '../remedies.js';

/** What the spellings of one label share. A fraction keeps its zeros, since `1.1` and `1.10` are two codes. */
export function spellingKey(label: string): string {
  const key = label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{DI}/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/(?<!\d) | (?!\d)/g, '')
    .replace(/(?<=\p{L})\.$/u, '');
  return key.replace(/^(?:\+|(-))?0*(0|[1-9]\d*)(?:\.0*)?$/, '$1$2') || label;
}

/**
 * The labels that are to be respelt, each with its new spelling: that of the `known` label which it is a twin of, else
 * the commonest among its twins. A known label is never respelt.
 */
export function respellings(
  labels: readonly string[],
  documents: ArrayLike<number>,
  known: readonly string[] = [],
): Map<string, string> {
  const order = [...labels.keys()].sort((a, b) => documents[b] - documents[a] || byCodePoint(labels[a], labels[b]));
  const spellings = new Map<string, string>();
  const changes = new Map<string, string>();
  for (const [rank, label] of [...known, ...order.map((at) => labels[at])].entries()) {
    const key = spellingKey(label);
    const spelling = spellings.get(key);
    if (spelling === undefined) spellings.set(key, label);
    else if (rank >= known.length) changes.set(label, spelling);
  }
  for (const label of known) changes.delete(label);
  return changes;
}

/** Some labels in their new spellings, each once. */
export function respelt(labels: readonly string[], changes: ReadonlyMap<string, string>): readonly string[] {
  if (!labels.some((label) => changes.has(label))) return labels;
  return [...new Set(labels.map((label) => changes.get(label) ?? label))];
}

const MOST_SHOWN = 4;

export function noteRespellings(changes: ReadonlyMap<string, string>, controls: Controls): void {
  if (changes.size === 0) return;
  const shown = [...changes].slice(0, MOST_SHOWN).map(([from, to]) => `${quoted(from)} as ${quoted(to)}`);
  const more = changes.size > MOST_SHOWN ? ` and ${grouped(changes.size - MOST_SHOWN)} more` : '';
  inform(controls, `read ${shown.join(', ')}${more}. ${option('exactLabels')} keeps such spellings apart.`);
}

/** Some labels that a user names, in the spelling of their twins among `known`. */
export function speltAs(known: readonly string[], labels: readonly string[]): readonly string[] {
  return respelt(
    labels,
    respellings(
      labels,
      labels.map(() => 0),
      known,
    ),
  );
}

/** Settles spellings for a job that cannot wait for the last row: the commonest in a sample, else the first that comes. */
export class Speller {
  readonly changes = new Map<string, string>();
  readonly #byKey = new Map<string, string>();
  readonly #settled = new Set<string>();

  constructor(sample: readonly string[]) {
    const documents = new Map<string, number>();
    for (const label of sample) documents.set(label, (documents.get(label) ?? 0) + 1);
    const changes = respellings([...documents.keys()], [...documents.values()]);
    this.spell([...documents.keys()].filter((label) => !changes.has(label)));
  }

  spell(labels: readonly string[]): readonly string[] {
    for (const label of labels) {
      // Past the limit of a model these are no labels, and remembering them would only take memory.
      if (this.#settled.has(label) || this.#settled.size > LIMITS.labels.most) continue;
      this.#settled.add(label);
      const spelling = this.#byKey.get(spellingKey(label));
      if (spelling === undefined) this.#byKey.set(spellingKey(label), label);
      else this.changes.set(label, spelling);
    }
    return respelt(labels, this.changes);
  }
}

const FEWEST_TO_JUDGE = 10;

/** Labels that nearly all occur once are likely the wrong column, though one example for each label is a task too. */
export function warnOfLoneLabels(documentsByLabel: ReadonlyMap<string, number>, controls: Controls): void {
  const once = [...documentsByLabel].flatMap(([label, documents]) => (documents === 1 ? label : []));
  if (documentsByLabel.size < FEWEST_TO_JUDGE || 2 * once.length <= documentsByLabel.size) return;
  const share = `${grouped(once.length)} of ${counted(documentsByLabel.size, 'label')}`;
  warn(
    controls,
    `${share} occur once, such as ${listed(once, 3)}. If those are not labels, pass ${option('labelColumn')}.`,
  );
}
