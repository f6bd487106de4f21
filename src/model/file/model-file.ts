// docs/model-file.md describes the format.

import { BagwiseError } from '../../base/errors.js';
import { listed } from '../../base/phrases.js';
import type { Component } from '../components/component.js';
import { LinearComponent } from '../components/linear.js';
import type { TermsComponent } from '../components/terms.js';
import type { ModelData } from '../model-data.js';
import {
  check,
  decodeJson,
  encodeJson,
  fromSections,
  pack,
  type Sections,
  toSections,
  unpack,
  versionOf,
} from './container.js';
import { sectionsOfFormat1 } from './format-1.js';
import { type Header, knownSettings, requiredSettings, TOKENISER_VERSION, toHeader } from './header.js';
import { array, object, string } from './shapes.js';

/** Every kind of component, in the order in which a model lists them. Only the default one is loaded up front. */
const DECODERS: Readonly<Record<string, (sections: Sections, header: Header) => Component | Promise<Component>>> = {
  counts: async (sections, header) =>
    (await import('../components/counts.js')).CountsComponent.decode(sections, header),
  linear: LinearComponent.decode,
  head: async (sections, header) => (await import('../components/head.js')).HeadComponent.decode(sections, header),
};

export function encodeModel(data: ModelData): Uint8Array<ArrayBuffer> {
  const header = toHeader({ ...data, tokeniser: TOKENISER_VERSION });
  const requires = [...data.components.map(({ kind }) => kind), ...requiredSettings(header)];
  const own: Sections[] = data.components.map((component) => component.encode());
  return pack(
    fromSections(
      Object.assign({ header: [encodeJson({ requires, ...header })] }, ...own, {
        seen: data.final?.seen && [data.final.seen],
      }),
    ),
  );
}

function refuseUnknown(requires: readonly string[]): void {
  const known = [...Object.keys(DECODERS), ...knownSettings()];
  const unknown = requires.filter((name) => !known.includes(name));
  if (unknown.length === 0) return;
  throw new BagwiseError(
    'newer-model',
    `the model requires ${listed(unknown)}, which this bagwise lacks. Upgrade bagwise.`,
  );
}

/** Checks a file and its header, and leaves its components undecoded. */
export function openSections(bytes: Uint8Array): { header: Header; requires: string[]; sections: Sections } {
  const parts = unpack(bytes);
  const sections = versionOf(bytes) === 1 ? sectionsOfFormat1(parts) : toSections(parts);
  const json = decodeJson(sections.header?.[0]);
  const { requires } = object({ requires: array(string) })(json);
  refuseUnknown(requires);
  return { header: toHeader(json), requires, sections };
}

export async function decodeModel(bytes: Uint8Array): Promise<ModelData> {
  const { header, requires, sections } = openSections(bytes);
  const kinds = Object.keys(DECODERS).filter((kind) => requires.includes(kind));
  const [terms, ...others] = await Promise.all(kinds.map(async (kind) => DECODERS[kind](sections, header)));
  check(terms !== undefined && terms.kind !== 'head', 'its weights are missing');
  const { fit, minFamiliarity, typicalities } = header.final?.policy ?? {};
  check(typicalities !== undefined || !(fit || minFamiliarity), 'its familiarity is missing');
  const seen = sections.seen?.[0];
  check(seen === undefined || seen.length % 4 === 0, 'its digests are cut');
  // A copy, so that the model does not hold on to the whole file.
  const final = header.final && { ...header.final, seen: seen && new Uint8Array(seen) };
  return { ...header, final, components: [terms as TermsComponent, ...others] };
}
