import { latin1toString } from '@exodus/bytes/single-byte.js';

const DECLARATION = /^\s*<\?xml\s[^>]*?\bencoding\s*=\s*["']([\w.:-]+)["']/;

/** The encoding that an XML file without a byte-order mark declares (XML 1.0, appendix F), if it is a known one. */
export async function declaredEncoding(bytes: Uint8Array): Promise<string | undefined> {
  const start = latin1toString(bytes.subarray(0, 1024));
  if (start.startsWith('<\0?\0')) return 'utf-16le';
  if (start.startsWith('\0<\0?')) return 'utf-16be';
  const label = DECLARATION.exec(start)?.[1];
  // .NET declares UTF-16 in files that it then saves as UTF-8. A declaration that reads as ASCII cannot be UTF-16.
  if (label === undefined || /^(utf-?(8|16)|(us-)?ascii)/i.test(label)) return undefined;
  const { normalizeEncoding } = await import('@exodus/bytes/encoding-lite.js');
  return normalizeEncoding(label) ?? undefined;
}
