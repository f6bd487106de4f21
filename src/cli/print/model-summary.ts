import { text } from '../../base/kinds.js';
import type { Option } from '../../base/options.js';
import { counted, sized } from '../../base/phrases.js';
import { printable } from '../../base/printable.js';
import type { Trained } from '../../learn/trainer.js';
import type { Model } from '../../model/model.js';
import type { Saved } from '../../node/store/model-lock.js';
import type { Flags } from '../command.js';
import { formatEstimate, paragraphs } from './evaluation.js';
import { print, printJson } from './terminal.js';

export const DEFAULT_MODEL_PATH = 'model.bagwise';

export function outputOption(help: string): Option<string, string> {
  return { kind: text, argument: 'model', short: 'o', help };
}

/** A model that failed a requirement has no path. */
type Made = Omit<Saved, 'path'> & Partial<Saved>;

/** Says what was saved. `more` joins the JSON. */
export function printSummary({ model, path, bytes }: Made, flags: Flags, more: object = {}): void {
  const { method, labels, multiLabel, termCount: terms, trainedOn } = model;
  const { documents } = trainedOn;
  const task = multiLabel ? 'any number a document' : 'one a document';
  const parts = [counted(documents, 'document'), `${counted(labels.length, 'label')} (${task})`];
  // A model that learned from the labels' names has only its encoder.
  if (terms > 0) parts.push(counted(terms, 'term'));
  const outcome = path === undefined ? 'Not saved' : `Saved ${printable(path)}`;
  if (flags.json) printJson({ id: model.id, method, documents, labels, multiLabel, terms, bytes, ...more });
  else print(`${outcome} (${method}, ${sized(bytes)}): ${parts.join(', ')}.`);
}

/** Says what was saved, and how good it is estimated to be. */
export function printTrained(saved: Made, { assessment, groups }: Omit<Trained, 'model'>, flags: Flags): void {
  printSummary(saved, flags, { groups, estimate: assessment?.evaluation });
  if (assessment !== undefined && !flags.json)
    print(`\n${paragraphs(assessment.method, formatEstimate(assessment.evaluation))}`);
}

/** On small data an encoder typically removes this share of the mistakes. docs/encoders.md has the figures. */
const MISTAKES_REMOVED = 0.4;
const SMALL = { rows: 1000, rowsPerLabel: 25 };

/** Says what an encoder would probably add, where that is at least two points. */
export function printEncoderHint({ method, multiLabel, labels, estimate, trainedOn, data }: Model, flags: Flags): void {
  const isSmall = trainedOn.documents <= Math.max(SMALL.rows, SMALL.rowsPerLabel * labels.length);
  const isPlain = method === 'auto' && data.components.length === 1 && !flags.distill && flags.preset === undefined;
  const points = Math.round(100 * MISTAKES_REMOVED * (1 - (estimate?.accuracy ?? 1)));
  if (flags.json || !isSmall || !isPlain || multiLabel || points < 2) return;
  const encoders = '--encoder english (a 91 MB download) or --encoder multilingual';
  print(`\nWith so few rows, ${encoders} often removes two fifths of the mistakes: here, about ${points} points.`);
}
