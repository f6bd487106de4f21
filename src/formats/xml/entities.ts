import { decodeHTMLStrict } from 'entities/decode';

/** Decodes entities, and drops the control codes that old corpora spell with them, such as `&#2;` for "start of text". */
export function decodeEntities(text: string): string {
  return text.includes('&') ? decodeHTMLStrict(text).replace(/[^\P{Cc}\s]/gu, '') : text;
}
