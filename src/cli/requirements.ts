// `--require`: conditions on a command's figures, for CI and for retraining onto a served file.

import { BagwiseError } from '../base/errors.js';
import { text } from '../base/kinds.js';
import type { Declarations } from '../base/options.js';
import { listed, quoted } from '../base/phrases.js';
import type { Flags } from './command.js';

export const REQUIRE_OPTION = {
  require: {
    kind: text,
    argument: 'condition',
    repeatable: true,
    help: "end with status 3 unless this holds, such as 'accuracy>=0.9'; the left side is a path in --json",
  },
} as const satisfies Declarations;

const OPERATORS: Readonly<Record<string, (found: number, wanted: number) => boolean>> = {
  '>=': (found, wanted) => found >= wanted,
  '<=': (found, wanted) => found <= wanted,
  '>': (found, wanted) => found > wanted,
  '<': (found, wanted) => found < wanted,
  '==': (found, wanted) => found === wanted,
  '=': (found, wanted) => found === wanted,
  '!=': (found, wanted) => found !== wanted,
};

const CONDITION = /^\s*(.+?)\s*([<>=!]=|[<>=])\s*(true|false|[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(%?)\s*$/s;

/** In a pattern such as `labels.LABEL.recall`, a word in capitals picks an item of a list by this key, or by position. */
const KEYS: Readonly<Record<string, string>> = { LABEL: 'label', VALUE: 'value', METHOD: 'method', N: '' };

interface Requirement {
  readonly typed: string;
  readonly path: string;
  /** The parts of the pattern that the path matched, each with what was typed for it. */
  readonly steps: readonly (readonly [part: string, name: string])[];
  readonly operator: string;
  readonly wanted: number;
}

/** Dice's coefficient of two words' pairs of letters, which also finds `macro.recall` for `recall`. */
function likeness(first: string, second: string): number {
  const pairsOf = (word: string): Set<string> =>
    new Set(Array.from(`${word}.`, (_, at) => `.${word}.`.toLowerCase().slice(at, at + 2)));
  const [ours, theirs] = [pairsOf(first), pairsOf(second)];
  return (2 * [...ours].filter((pair) => theirs.has(pair)).length) / (ours.size + theirs.size);
}

function nearest(typed: string, choices: readonly string[]): string {
  return listed(choices.toSorted((a, b) => likeness(typed, b) - likeness(typed, a)).slice(0, 4));
}

function stepsOf(path: string, pattern: string): Requirement['steps'] | undefined {
  const parts = pattern.split('.');
  // A label may hold dots, so it is whatever lies between the pattern's fixed parts.
  const groups = parts.map((part) => (Object.hasOwn(KEYS, part) ? '(.+)' : `(${part})`));
  const match = new RegExp(`^${groups.join('\\.')}$`, 's').exec(path.replace(/\[(\d+)]/g, '.$1'));
  return match ? parts.map((part, at) => [part, match[at + 1]]) : undefined;
}

function parse(typed: string, patterns: readonly string[]): Requirement {
  const [, path, operator, value, percent] = CONDITION.exec(typed) ?? [];
  if (path === undefined) {
    const problem = `--require takes a figure, a comparison and a number, not ${quoted(typed)}.`;
    throw new BagwiseError('bad-option', `${problem} Put quotes around it for the shell: --require 'accuracy>=0.9'.`);
  }
  const longestFirst = patterns.toSorted((a, b) => b.split('.').length - a.split('.').length);
  const steps = longestFirst.map((pattern) => stepsOf(path, pattern)).find((found) => found !== undefined);
  if (steps === undefined) {
    const problem = `--require names ${quoted(path)}, which is not one of this command's figures.`;
    throw new BagwiseError('bad-option', `${problem} The nearest are ${nearest(path, patterns)}.`);
  }
  const wanted = value === 'true' ? 1 : value === 'false' ? 0 : Number(percent ? `${Number(value)}e-2` : value);
  return { typed: typed.trim(), path, steps, operator, wanted };
}

function figureAt(result: unknown, steps: Requirement['steps']): unknown {
  let found = result as Record<string, unknown> | undefined;
  for (const [part, name] of steps) {
    const named = Array.isArray(found) && found.find((item) => item[KEYS[part]] === name);
    found = named || (part === 'LABEL' || part === 'VALUE' ? undefined : found?.[name]);
  }
  return found;
}

const shown = (value: number): string => String(Number(value.toPrecision(4)));

function missOf({ typed, path, steps, operator, wanted }: Requirement, result: object): string | undefined {
  const found = figureAt(result, steps);
  if (typeof found !== 'number' && typeof found !== 'boolean')
    return `${typed} is not met: these rows give no ${path}.`;
  if (OPERATORS[operator](Number(found), wanted)) return undefined;
  if (typeof found === 'boolean' || found === wanted) return `${typed} is not met: it is ${found}.`;
  const gap = `${shown(Math.abs(found - wanted))} too ${found < wanted ? 'low' : 'high'}`;
  return `${typed} is not met: it is ${shown(found)}, which is ${gap}.`;
}

/** The `--require` flags of one run. Making them, before the work, refuses a path that is not among `patterns`. */
export class Requirements {
  readonly #all: readonly Requirement[];

  constructor(flags: Flags, patterns: readonly string[]) {
    this.#all = ((flags.require as string[] | undefined) ?? []).map((typed) => parse(typed, patterns));
  }

  get areGiven(): boolean {
    return this.#all.length > 0;
  }

  /** Refuses a mistyped label, as soon as the labels are known. */
  checkLabels(labels: readonly string[]): void {
    for (const [part, name] of this.#all.flatMap(({ steps }) => steps)) {
      if (part !== 'LABEL' || labels.includes(name)) continue;
      const problem = `--require names the label ${quoted(name)}, and there is no such label.`;
      throw new BagwiseError('bad-option', `${problem} The nearest are ${nearest(name, labels)}.`);
    }
  }

  /** The error to end with, once the figures have been shown, unless all requirements hold in each of `results`. */
  failure(results: readonly object[], consequence: string = ''): BagwiseError | undefined {
    const misses = results.flatMap((result) => this.#all.flatMap((requirement) => missOf(requirement, result) ?? []));
    return misses.length === 0
      ? undefined
      : new BagwiseError('unmet', [...new Set(misses), consequence].join('\n').trim());
  }

  enforce(...results: object[]): void {
    const failure = this.failure(results);
    if (failure !== undefined) throw failure;
  }
}
