/** A field's name ends at the first colon that a whole type follows. */
const FIELD_NAME = /^(.*?):(?=[a-z_ ]+(?:\([\d,]+\))?[,<>])/s;
const TYPE_NAME = /^[^,<>(]+(?:\([\d,]+\))?/;

export function quoteName(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

/**
 * Spark's `typeof` prints `struct<a b:int>`, without the quotes that its own parser needs around a name. This puts them
 * in, at any depth.
 */
export function quoteFieldNames(printed: string): string {
  let rest = printed;
  const take = (length: number): string => {
    const taken = rest.slice(0, length);
    rest = rest.slice(length);
    return taken;
  };
  function field(): string {
    const [whole, name] = FIELD_NAME.exec(rest) ?? ['', ''];
    take(whole.length);
    return `${quoteName(name)}:${type()}`;
  }
  function type(): string {
    const name = take(TYPE_NAME.exec(rest)?.[0].length ?? 0);
    if (rest.startsWith('<>')) return name + take(2);
    if (!rest.startsWith('<')) return name;
    const parts: string[] = [];
    while (/[<,]/.test(take(1))) parts.push(name === 'struct' ? field() : type());
    return `${name}<${parts.join(',')}>`;
  }
  return type();
}

/** The names and types of a printed struct's own fields. */
export function fieldsOf(printed: string): [name: string, type: string][] {
  const fields: [string, string][] = [];
  let depth = 0;
  // Once the names are in quotes, brackets and commas are plain to see.
  for (const [token] of quoteFieldNames(printed)
    .slice('struct<'.length, -1)
    .matchAll(/`(?:[^`]|``)*`:|./gs)) {
    const text = token.length > 1 ? `${token.slice(1, -2).replaceAll('``', '`')}:` : token;
    if (depth === 0 && token.length > 1) fields.push([text.slice(0, -1), '']);
    else if (depth > 0 || token !== ',') fields[fields.length - 1][1] += text;
    if (token === '<' || token === '(') depth++;
    if (token === '>' || token === ')') depth--;
  }
  return fields;
}
