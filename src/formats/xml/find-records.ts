// Which elements of an XML document are its records. Exports often wrap them, as in <export><tickets><ticket>.
import { hasOwnText, isElement, type XmlElement } from './records.js';

const childrenOf = ({ content }: XmlElement): XmlElement[] => content.filter(isElement);

const hasColumns = (element: XmlElement): boolean =>
  Object.keys(element.attributes).length > 0 || childrenOf(element).length > 0;

function sizeOf({ attributes, content }: XmlElement): number {
  const own = 1 + Object.values(attributes).join('').length;
  return content.reduce((size, node) => size + (isElement(node) ? sizeOf(node) : node.trim().length), own);
}

/** Of the children of some elements, those of the name that holds the most. */
function largestKind(parents: readonly XmlElement[]): XmlElement[] {
  const kinds = new Map<string, { elements: XmlElement[]; size: number }>();
  for (const child of parents.flatMap(childrenOf)) {
    const kind = kinds.get(child.name) ?? { elements: [], size: 0 };
    kind.elements.push(child);
    kind.size += sizeOf(child);
    kinds.set(child.name, kind);
  }
  return [...kinds.values()].sort((a, b) => b.size - a.size)[0]?.elements ?? [];
}

/** Whether `outer` only holds the records, which are then `inner` or lie deeper still. */
function isWrapper(
  outer: readonly XmlElement[],
  inner: readonly XmlElement[],
  hasText: (element: XmlElement) => boolean,
): boolean {
  if (inner.length === 0 || outer.some(hasOwnText)) return false;
  const areRecords = inner.length > outer.length && hasColumns(inner[0]);
  // Elements that repeat are the records, unless they are mere groups, such as one for each year.
  if (outer.length > 1) {
    const holdsNothingElse = outer.flatMap(childrenOf).length === inner.length;
    return areRecords && holdsNothingElse && !hasText(outer[0]);
  }
  // A feed's <channel> has a title and a description of its own, beside its items.
  if (
    areRecords ||
    (inner.length > 1 && childrenOf(outer[0]).length === inner.length && !Object.keys(outer[0].attributes).length)
  )
    return true;
  return !hasText(outer[0]) && (childrenOf(inner[0]).length > 0 || (hasColumns(inner[0]) && hasText(inner[0])));
}

/** The names that lead from the root down to the records' parent, and a record that stands for the others. */
export function findRecords(
  root: XmlElement | undefined,
  hasText: (element: XmlElement) => boolean,
): { wrappers: string[]; model: XmlElement | undefined } {
  const wrappers: string[] = [];
  let level = root === undefined ? [] : largestKind([root]);
  for (let inner = largestKind(level); isWrapper(level, inner, hasText); inner = largestKind(level)) {
    wrappers.push(level[0].name);
    level = inner;
  }
  return { wrappers, model: level[0] };
}

const shapeOf = (element: XmlElement): string =>
  [...new Set([...Object.keys(element.attributes), ...childrenOf(element).map(({ name }) => name)])].sort().join();

/** Whether an element is built like a record, or holds one. Leaving it out might then lose rows. */
export function holdsRecordLike(element: XmlElement, model: XmlElement): boolean {
  const shape = shapeOf(model);
  const isLike = (child: XmlElement): boolean =>
    child.name === model.name || (shape !== '' && shapeOf(child) === shape);
  const holdsOne = (parent: XmlElement): boolean =>
    childrenOf(parent).some((child) => isLike(child) || holdsOne(child));
  return shapeOf(element) === shape || holdsOne(element);
}
