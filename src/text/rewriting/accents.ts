/**
 * A Latin or Greek letter that may have an accent, or marks that normalising could not join to their letter. The marks
 * of other scripts, such as those of й, が and कि, make letters of their own.
 */
const ACCENTED = /[\xc0-\u024f\u0386-\u03ce\u1e00-\u1fff][\u0300-\u036f]*|[A-Za-z][\u0300-\u036f]+/g;
/** Any character that `stripAccents` may change. It is far quicker to search for. */
export const ACCENT: RegExp = /[\u0300-\u036f\xc0-\u024f\u0386-\u03ce\u1e00-\u1fff]/g;
/** Unicode does not take these apart. */
const [STROKED, UNSTROKED] = ['ŁłØøĐđ', 'LlOoDd'];

/** Normalised text as people type it on a keyboard without accents: `adiós` is `adios`. */
export function stripAccents(text: string): string {
  return text.replace(ACCENTED, (accented) => {
    const letter = accented.normalize('NFD')[0];
    return UNSTROKED[STROKED.indexOf(letter)] ?? letter;
  });
}
