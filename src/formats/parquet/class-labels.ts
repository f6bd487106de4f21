// Hugging Face stores a label as its position in a list of names, and the list in the file's metadata.
import type { FileMetaData } from 'hyparquet';
import { textIn } from '../json/members.js';

/** The names of the labels, by column. */
export type ClassLabels = Readonly<Record<string, readonly string[]>>;

interface Feature {
  readonly _type?: string;
  readonly names?: unknown;
  readonly feature?: Feature;
}

/** A list of labels is a feature that holds one, or in older files an array of one. */
function namesOf(feature: Feature | undefined): string[] | undefined {
  const { _type: type, names } = (Array.isArray(feature) ? feature[0] : feature?.feature) ?? feature ?? {};
  return type === 'ClassLabel' && Array.isArray(names) ? names.map(textIn) : undefined;
}

export function classLabelsOf({ key_value_metadata: pairs }: FileMetaData): ClassLabels {
  const json = pairs?.find(({ key }) => key === 'huggingface')?.value;
  const features: Record<string, Feature> = (json && JSON.parse(json)?.info?.features) || {};
  const named = Object.entries(features).map(([column, feature]) => [column, namesOf(feature)]);
  return Object.fromEntries(named.filter(([, names]) => names !== undefined));
}

/** The JSON of a position, or of a list of them, with names instead. -1 stands for no label. */
export function withNames(json: string, names: readonly string[]): string {
  const nameOf = (value: unknown): unknown =>
    typeof value !== 'number' ? value : value < 0 ? null : (names[value] ?? value);
  const value: unknown = JSON.parse(json);
  return JSON.stringify(Array.isArray(value) ? value.map(nameOf).filter((name) => name !== null) : nameOf(value));
}
