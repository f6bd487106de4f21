// Issues and pull requests are Markdown with much that is not prose. Code and tracebacks have so many words that they
// would outweigh the few that say what the writer wants.

/** Comments and blocks of code. One that is never closed runs to the end, as it does when the text is shown. */
const BLOCK = /<!--.*?(?:-->|$)|```+.*?(?:```+|$)|(?<=^|\n)~~~+.*?(?:\n~~~+|$)|<pre\b.*?(?:<\/pre>|$)/gs;
/** A line of a traceback from Python; from JavaScript, Java or C#; or from a debugger. */
const FRAME =
  /^[ \t]{0,40}(?:Traceback \(most recent call last\)|File "[^"\n]*", line \d|at \S.*(?:\)|:\d{1,9})\r?$|#\d+ +0x)/m;
/** What a traceback says went wrong, before or after its frames. */
const EXCEPTION = /^(?:Uncaught |Caused by: |Exception in thread "[^"]*" )?[\w.$]*(?:Error|Exception)(?::|\s*$)/;
/** An indented line is code, unless it is an item of a list. */
const INDENTED_CODE = /^(?: {4}|\t)\s*[^\s*+-]/;
const IMAGE = /!\[[^[\]\n]*\]\([^()\n]*\)|<img\b[^<>]*>/g;
const ADDRESS = /https?:\/\/[^\s)>]+/g;
/** A short first line with more below it. */
const TITLE = /^[^\n]{1,300}\n(?=\s*\S)/;

function placeholderOf(block: string): string {
  if (block.startsWith('<!--')) return ' <comment> ';
  return FRAME.test(block) ? ' <traceback> ' : ' <code> ';
}

/** Replaces what no fence encloses: tracebacks that were pasted as they are, and indented code. */
function replaceUnfenced(text: string): string {
  const kept: string[] = [];
  let open: '<traceback>' | '<code>' | undefined;
  let previous = '';
  for (const line of text.split('\n')) {
    const isBlank = line.trim() === '';
    const before = open;
    if (FRAME.test(line) || (open === '<traceback>' && (/^\s+\S/.test(line) || EXCEPTION.test(line))))
      open = '<traceback>';
    else if (open === '<code>' && isBlank) continue;
    else open = INDENTED_CODE.test(line) && (open === '<code>' || previous.trim() === '') ? '<code>' : undefined;
    if (open === '<traceback>' && before === undefined && EXCEPTION.test(previous)) kept.pop();
    if (open === undefined || open !== before) kept.push(open ?? line);
    previous = line;
  }
  return kept.join('\n');
}

/**
 * Puts a placeholder in place of each block of code, traceback, comment, image and link. A link's words stay. The title
 * says most of what the writer wants, so it is there twice.
 */
export function proseOf(markdown: string): string {
  const withoutCode = replaceUnfenced(markdown.replace(BLOCK, placeholderOf));
  return withoutCode.replace(IMAGE, '<image>').replace(ADDRESS, '<link>').replace(TITLE, '$&$&');
}
