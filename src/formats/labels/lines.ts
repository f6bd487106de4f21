import { cleanLabels } from '../../base/labels.js';
import type { RecordParts } from '../pipeline/rows.js';
import { labelsIn } from './forms.js';

/** How the lines of a file carry their labels. */
export interface LineSchema {
  readonly format: 'fasttext' | 'labelled-lines';
  readonly labelSeparator?: string;
  /** A mark that ends a label, as white space does. */
  readonly delimiter?: string;
}

const PREFIX = '__label__';
const LABEL = /(?<!\S)__label__(\S*)\s*/g;

export function hasFastTextLabel(line: string): boolean {
  return /(?<!\S)__label__\S/.test(line);
}

/** The labels of one word. People also write `__label__a__label__b`, and put commas between their labels. */
function labelsInWord(word: string, separator: string | undefined): string[] {
  const labels = word.includes(PREFIX) || word.endsWith(',') ? word.split(/,?__label__|,$/) : [word];
  return separator === undefined ? labels : labels.flatMap((label) => label.split(separator));
}

/** Turns the delimiter after each of the labels that open a line into a space. */
function spaced(line: string, delimiter: string): string {
  const cells = line.split(delimiter);
  const labels = cells.findIndex((cell, at) => !/^\s*__label__\S*\s*$/.test(cell) || at === cells.length - 1);
  return [...cells.slice(0, labels), cells.slice(labels).join(delimiter)].join(' ');
}

/** As in fastText, any word of the line that starts with `__label__` is a label. The rest is the text. */
export function parseFastText(given: string, { labelSeparator, delimiter }: Partial<LineSchema> = {}): RecordParts {
  const line = delimiter === undefined ? given : spaced(given, delimiter);
  const labels: string[] = [];
  let text = '';
  let from = 0;
  for (let at = line.indexOf(PREFIX); at >= 0; at = line.indexOf(PREFIX, from)) {
    LABEL.lastIndex = at;
    const match = LABEL.exec(line);
    if (match === null) break;
    for (const label of labelsInWord(match[1], labelSeparator)) labels.push(label);
    text += line.slice(from, match.index);
    from = LABEL.lastIndex;
  }
  const cleaned = cleanLabels(labels);
  return { text: (text + line.slice(from)).trim(), labels: cleaned?.length ? cleaned : undefined };
}

/** A line whose first word is its label. A colon or comma after that word belongs to neither. */
export function parseLabelledLine(given: string, { labelSeparator, delimiter }: Partial<LineSchema> = {}): RecordParts {
  const line = given.trim();
  const end = delimiter === undefined ? line.search(/\s/) : line.indexOf(delimiter);
  const [label, text] = end < 0 ? [line, ''] : [line.slice(0, end), line.slice(end + 1).trim()];
  return { text, labels: label === '' ? undefined : labelsIn(label.replace(/[:,]$/, ''), labelSeparator) };
}
