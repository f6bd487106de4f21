import { BagwiseError, type Place } from '../../base/errors.js';
import { quoted } from '../../base/phrases.js';
import { printableJson } from '../../base/printable.js';
import { option } from '../../base/remedies.js';
import type { Prediction } from '../../model/prediction.js';
import { membersOf } from '../json/members.js';

/** A prediction, or what stands in for one where the row could not be read. */
export type RowAnswer = Omit<Prediction, 'abstained'> & { abstained?: Prediction['abstained'] | 'bad-row' };

export interface AnswerShape {
  readonly multiLabel: boolean;
  readonly familiarity?: boolean;
  readonly top?: number;
  readonly label?: string;
  readonly prefix?: string;
  /** Labels that each get a column of 0 and 1. */
  readonly wideLabels?: readonly string[];
}

function bitOf(label: string, { predicted, predictedLabels }: RowAnswer): string {
  return (predictedLabels?.includes(label) ?? predicted === label) ? '1' : '0';
}

/** The columns that `predict` adds to a row. */
export class AnswerColumns {
  /** As they are written, with the prefix. */
  readonly names: readonly string[];
  readonly #keys: readonly (keyof RowAnswer)[];
  readonly #wideLabels: readonly string[];
  readonly #jsonNames: readonly string[];
  readonly #jsonByString = new Map<string, string>();
  /** Spares nearly every row a search of its keys. */
  readonly #mayClash: RegExp;

  constructor({ multiLabel, familiarity, top, label, prefix = '', wideLabels = [] }: AnswerShape) {
    this.#keys = [
      'predicted',
      ...(multiLabel ? (['predictedLabels'] as const) : []),
      'best',
      'confidence',
      'abstained',
      ...(familiarity ? (['familiarity'] as const) : []),
      ...(top === undefined ? [] : (['top'] as const)),
      ...(label === undefined ? [] : (['probability'] as const)),
    ];
    const taken = this.#keys.find((key) => wideLabels.includes(key));
    if (taken !== undefined) {
      const problem = `${option('wide')} has no column for the label ${quoted(taken)}, because an answer has one of that name.`;
      throw new BagwiseError('bad-option', `${problem} Train with ${option('rename', `${taken}=${taken}_label`)}.`);
    }
    this.#wideLabels = wideLabels;
    this.names = [...this.#keys, ...wideLabels].map((name) => prefix + name);
    this.#jsonNames = this.names.map(printableJson);
    this.#mayClash = new RegExp(`(?:${this.#keys.join('|')})"\\s*:`);
  }

  /** Refuses an input whose own columns would be mistaken for the answer's. */
  checkAgainst(own: Iterable<string>, place: Place): void {
    const clash = [...own].find((name) => this.names.includes(name));
    if (clash === undefined) return;
    const problem = `the input has a column ${quoted(clash)}, and the answers would add another.`;
    throw new BagwiseError(
      'bad-input',
      `${problem} Pass ${option('prefix')}, such as ${option('prefix', 'new_')}, to rename those.`,
      place,
    );
  }

  /** The text of a JSON object with the answer's members after its own. */
  appendTo(json: string, answer: RowAnswer, place: Place): string {
    if (this.#wideLabels.length > 0 || this.#mayClash.test(json)) this.checkAgainst(membersOf(json).keys(), place);
    const open = json.slice(0, -1).trimEnd();
    return open + this.membersOf(answer).slice(open === '{' ? 1 : 0);
  }

  /** What ends a JSON object with the answer: a comma before each member, and the closing brace. */
  membersOf(answer: RowAnswer): string {
    let line = '';
    for (let at = 0; at < this.#keys.length; at++) {
      const value = answer[this.#keys[at]];
      if (value === undefined) continue;
      line += `,${this.#jsonNames[at]}:${this.#jsonOf(value)}`;
    }
    for (let at = 0; at < this.#wideLabels.length; at++) {
      line += `,${this.#jsonNames[this.#keys.length + at]}:${bitOf(this.#wideLabels[at], answer)}`;
    }
    return `${line}}`;
  }

  /** The strings of an answer are few and recur on every row. */
  #jsonOf(value: RowAnswer[keyof RowAnswer]): string {
    if (typeof value !== 'string') return typeof value === 'number' ? String(value) : printableJson(value);
    if (!this.#jsonByString.has(value)) this.#jsonByString.set(value, printableJson(value));
    return this.#jsonByString.get(value) as string;
  }

  /** A list goes into its cell as JSON. */
  cellsOf(answer: RowAnswer): string[] {
    const cells = this.#keys.map((key) =>
      Array.isArray(answer[key]) ? JSON.stringify(answer[key]) : String(answer[key] ?? ''),
    );
    for (const label of this.#wideLabels) cells.push(bitOf(label, answer));
    return cells;
  }
}
