// What happens to a label between the data and the job: it may be named, renamed, left out or spelt as a model spells it.

import { BagwiseError } from '../errors.js';
import { label, list, toggle } from '../kinds.js';
import type { Declarations, Kind } from '../options.js';
import { counted, quoted } from '../phrases.js';
import { option } from '../remedies.js';
import { spellingKey } from './spellings.js';

/** `OLD=NEW` as its two labels. */
export function splitRenaming(renaming: string): (string | undefined)[] {
  const at = renaming.lastIndexOf('=');
  return [renaming.slice(0, Math.max(0, at)), renaming.slice(at + 1)].map(label.parse);
}

export const renamings: Kind<string | readonly string[], string[]> = {
  expects: 'OLD=NEW',
  parse(given) {
    const pairs = [given].flat().map((one) => splitRenaming(typeof one === 'string' ? one : ''));
    return pairs.flat().includes(undefined) ? undefined : pairs.map((pair) => pair.join('='));
  },
};

/** How to treat the labels of any examples. A model stores these options, and applies them to later data too. */
export const LABEL_OPTIONS = {
  labelNames: { kind: list(label), argument: 'a,b', help: 'names for labels that are positions, counted from 0' },
  rename: { kind: renamings, argument: 'old=new', repeatable: true, help: 'rename a label, or merge it into another' },
  excludeLabels: { kind: list(label), argument: 'a,b', help: 'leave these labels out' },
  exactLabels: { kind: toggle, help: 'take labels as they are spelt: "Price" is not "price", and "a,b" is one label' },
} as const satisfies Declarations;

/** The checked label options, with the labels of the model that the data is for. */
export interface LabelRules {
  readonly labelNames?: readonly string[];
  readonly rename?: readonly string[];
  readonly excludeLabels?: readonly string[];
  readonly exactLabels?: boolean;
  readonly knownLabels?: readonly string[];
}

/** The rules that the user gave, on top of those that a model remembers. */
export function combineRules(given: LabelRules, remembered: LabelRules = {}): LabelRules {
  const joined = (a: readonly string[] = [], b: readonly string[] = []): string[] | undefined =>
    a.length + b.length === 0 ? undefined : [...new Set([...a, ...b])];
  return {
    labelNames: given.labelNames ?? remembered.labelNames,
    rename: joined(remembered.rename, given.rename),
    excludeLabels: joined(remembered.excludeLabels, given.excludeLabels),
    exactLabels: given.exactLabels ?? remembered.exactLabels,
    knownLabels: remembered.knownLabels,
  };
}

/** The marks that people put between the labels of one cell. */
export const SEPARATORS = [';', '|', ',', '#', '\n'];

/** The labels in `a; b` or `[a, b]`. */
export function splitLabels(cell: string, separator: string): string[] {
  const bare = (item: string): string => item.trim().replace(/^\[([^[\]]*)\]$|^\{([^{}]*)\}$/, '$1$2');
  return bare(cell)
    .split(separator)
    .flatMap((item) => bare(item) || []);
}

/** Applies the rules. It works each distinct label out once, so a row costs one look-up for each of its labels. */
export class Relabeller {
  readonly #rules: LabelRules;
  readonly #keyOf: (label: string) => string;
  readonly #renamed: Map<string, string>;
  readonly #excluded: string;
  readonly #known: ReadonlySet<string>;
  #knownByKey: Map<string, string> | undefined;
  readonly #results = new Map<string, { labels: readonly string[]; keys: readonly string[] }>();

  constructor(rules: LabelRules = {}) {
    this.#rules = rules;
    this.#keyOf = rules.exactLabels ? (name) => name : spellingKey;
    const pairs = (rules.rename ?? []).map(splitRenaming) as string[][];
    this.#renamed = new Map(pairs.map(([from, to]) => [this.#keyOf(from), to]));
    this.#excluded = this.#asListItem(rules.excludeLabels?.join(',') ?? '');
    this.#known = new Set(rules.knownLabels);
  }

  /** The distinct labels that it has been given. */
  get seen(): string[] {
    return [...this.#results.keys()];
  }

  /** The labels that stand for these. Of two spellings of one label, the first stays. */
  apply(labels: readonly string[]): readonly string[] {
    if (labels.length === 1) return this.#resultOf(labels[0]).labels;
    const byKey = new Map<string, string>();
    for (const result of labels.map((name) => this.#resultOf(name))) {
      for (const [at, key] of result.keys.entries()) if (!byKey.has(key)) byKey.set(key, result.labels[at]);
    }
    return [...byKey.values()];
  }

  /** A row's labels. One that loses them all has none of the others if labels come as lists, and else is unlabelled. */
  labelsOf(labels: readonly string[] | undefined, isList: boolean): readonly string[] | undefined {
    if (labels === undefined || labels.length === 0) return labels;
    const kept = this.apply(labels);
    return kept.length > 0 || (isList && !labels.every(meansNothing)) ? kept : undefined;
  }

  /** A row's unjudged labels. Where labels were merged, a yes to one of them settles the matter. */
  unjudgedOf(unjudged: readonly string[] | undefined, labels: readonly string[] = []): string[] | undefined {
    const open = unjudged && this.apply(unjudged).filter((name) => !labels.includes(name));
    return open?.length ? open : undefined;
  }

  #resultOf(given: string): { labels: readonly string[]; keys: readonly string[] } {
    let result = this.#results.get(given);
    if (result === undefined) {
      const whole = this.#replace(given);
      const labels = (this.#areKnown(whole) ? undefined : this.#knownParts(given)) ?? whole;
      // A model may have been trained with twins kept apart.
      result = { labels, keys: labels.map((name) => (this.#known.has(name) ? name : this.#keyOf(name))) };
      this.#results.set(given, result);
    }
    return result;
  }

  #areKnown(labels: readonly string[]): boolean {
    return this.#known.size === 0 || labels.every((name) => this.#known.has(name));
  }

  /** A label that the model lacks may be several that it has. */
  #knownParts(given: string): string[] | undefined {
    if (this.#rules.exactLabels) return undefined;
    const partsBy = (separator: string): string[] =>
      splitLabels(given, separator).flatMap((part) => this.#replace(part));
    const parts = SEPARATORS.map(partsBy).find((found) => this.#areKnown(found));
    return parts && [...new Set(parts)];
  }

  /** The one label that stands for this one, or none. */
  #replace(given: string): string[] {
    const named = this.#nameOf(given);
    if (named === undefined) return [];
    const renamed = this.#renamed.get(this.#keyOf(named)) ?? named;
    if ([named, renamed].some((name) => this.#excluded.includes(this.#asListItem(name)))) return [];
    if (this.#known.has(renamed)) return [renamed];
    this.#knownByKey ??= new Map([...this.#known].reverse().map((name) => [this.#keyOf(name), name]));
    return [this.#knownByKey.get(this.#keyOf(renamed)) ?? renamed];
  }

  /** A list is typed with commas between, so a label with commas of its own is in it as a run of items. */
  #asListItem(name: string): string {
    return `,${name.split(',').map((piece) => this.#keyOf(piece.trim()))},`;
  }

  /** The name of a position. As in Hugging Face's data sets, -1 is no label. */
  #nameOf(given: string): string | undefined {
    const { labelNames } = this.#rules;
    if (labelNames === undefined || !/^(-1|\d+)(\.0*)?$/.test(given)) return given;
    if (Number(given) < labelNames.length) return labelNames[Number(given)];
    const problem = `the label ${quoted(given)} has no name: ${option('labelNames')} gives ${counted(labelNames.length, 'name')}`;
    throw new BagwiseError('bad-input', `${problem}, and they count from 0. Give a name for every position.`);
  }
}

/** Whether this is how R, pandas, a database or a spreadsheet writes a missing value. */
export function meansNothing(cell: string): boolean {
  return /^(?:NA|#?N\/A|n\/a|NaN|nan|<NA>|NULL|null|\\N)$/.test(cell);
}

/** The rules among some checked options, as a model stores them: without those that were not given. */
export function storedRules({ labelNames, rename, excludeLabels, exactLabels }: LabelRules): LabelRules {
  return Object.fromEntries(
    Object.entries({ labelNames, rename, excludeLabels, exactLabels }).filter(([, rule]) => rule),
  );
}
