import type { Row } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { text, toggle } from '../../base/kinds.js';
import type { Declarations, Kind, Parsed } from '../../base/options.js';
import { option } from '../../base/remedies.js';
import type { Encoder } from '../../encoder/encoder.js';
import { VECTOR_PROPERTY } from '../../encoder/given-vectors.js';

const encoder: Kind<Encoder | string, Encoder | string> = {
  expects: "a name such as 'english', or what getEncoder or loadEncoder returns",
  takesObjects: true,
  parse: (given) =>
    typeof given === 'string' ? text.parse(given) : typeof given?.vectorsOf === 'function' ? given : undefined,
};

const descriptions: Kind<string | readonly string[] | Readonly<Record<string, string>>, string[]> = {
  expects: 'LABEL=TEXT',
  takesObjects: true,
  parse(given) {
    const isRecord = typeof given === 'object' && given !== null && !Array.isArray(given);
    const entries: unknown[] = isRecord
      ? Object.entries(given).map(([label, meaning]) => typeof meaning === 'string' && `${label}=${meaning}`)
      : [given].flat();
    return entries.length > 0 && entries.every((entry) => typeof entry === 'string' && /^[^=]+=\s*\S/.test(entry))
      ? (entries as string[])
      : undefined;
  },
};

export const ENCODER_OPTIONS = {
  /** A pretrained encoder, which gives `auto` one more learner. In Node it may be a name, as `getEncoder` takes it. */
  encoder: {
    kind: encoder,
    argument: 'name',
    help: "add a pretrained encoder: english, english-large, multilingual, a hub's owner/name, a folder or a file",
  },
  /** What labels mean, in place of their names: `{ wismo: 'where is my order' }`. */
  describe: {
    kind: descriptions,
    argument: 'label=text',
    repeatable: true,
    help: 'tell the encoder what a label means, in place of its name',
  },
  /** The column with each row's vector from another model. A program's examples need no option: `{ text, vector }`. */
  vectorColumn: { kind: text, argument: 'name', help: "the column with each row's vector from another model" },
  /** Let the encoder label the rows that have no label, and give a plain model that has learned from them too. */
  distill: {
    kind: toggle,
    default: false,
    help: 'label the unlabelled rows with the encoder, and save a plain model that learns from them',
  },
} as const satisfies Declarations;

type EncoderSettings = Parsed<typeof ENCODER_OPTIONS>;

export function checkEncoderOptions({ encoder, vectorColumn, describe, distill }: EncoderSettings): void {
  const refusal = (problem: string): BagwiseError => new BagwiseError('bad-option', problem);
  if (encoder !== undefined && vectorColumn !== undefined) {
    throw refusal(`${option('vectorColumn')} takes the place of ${option('encoder')}. Pass one of them.`);
  }
  if (encoder === undefined && (describe !== undefined || (distill && vectorColumn === undefined))) {
    throw refusal(`${option(distill ? 'distill' : 'describe')} needs an encoder. Add ${option('encoder', 'english')}.`);
  }
}

/** The column that training takes vectors from: the one that was named, or else that of a program's examples. */
export function vectorColumnOf({ encoder, vectorColumn }: EncoderSettings, rows: readonly Row[]): string | undefined {
  const hasVectors =
    encoder === undefined &&
    rows.some(({ kept }) => typeof kept?.[VECTOR_PROPERTY] === 'object' && kept[VECTOR_PROPERTY] !== null);
  return vectorColumn ?? (hasVectors ? VECTOR_PROPERTY : undefined);
}

/** Whether the options name the labels for an encoder, so that the rows need have none. */
export function namesLabels({
  encoder,
  labels,
  describe,
}: EncoderSettings & { readonly labels?: readonly string[] }): boolean {
  return encoder !== undefined && (labels ?? describe) !== undefined;
}
