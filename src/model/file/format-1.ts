// Format 1 has no names: its first part is the header, and the others belong to its one component.
import { decodeJson, encodeJson, type Sections } from './container.js';
import { anyObject } from './shapes.js';

interface OldHeader {
  readonly counting?: object;
  readonly linear?: object;
  readonly final?: { readonly trust: unknown };
}

/** The sections that format 2 has for the same model. */
export function sectionsOfFormat1([first, ...parts]: readonly Uint8Array[]): Sections {
  const { counting, linear, final, ...rest }: OldHeader = anyObject(decodeJson(first));
  const kind = linear === undefined ? 'counts' : 'linear';
  const header = { ...rest, requires: [kind], final: final && { ...final, policy: final.trust } };
  return { header: [encodeJson(header)], [kind]: [encodeJson({ ...(linear ?? counting) }), ...parts] };
}
