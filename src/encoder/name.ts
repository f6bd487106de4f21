/** Where on a hub an encoder came from. One from a folder has no origin. */
export interface EncoderOrigin {
  /** `owner/name`. */
  readonly repository: string;
  readonly commit: string;
}

/** How a model names its encoder. The digest alone decides whether an encoder is that one. */
export interface EncoderName extends Partial<EncoderOrigin> {
  /** The SHA-256 of the prepared encoder's settings, tokeniser and weights. */
  readonly digest: string;
}

export const REPOSITORY: RegExp = /^\w[\w.-]{0,95}\/\w[\w.-]{0,95}$/;
export const COMMIT: RegExp = /^[0-9a-f]{40}$/;

/** A name comes from a file, and parts of it go into a URL and a path, so nothing else may pass for one. */
export function isEncoderName(name: Partial<EncoderName>): name is EncoderName {
  const { repository, commit, digest } = name;
  const fits = (pattern: RegExp, value: unknown): boolean => typeof value === 'string' && pattern.test(value);
  const hasOrigin = fits(REPOSITORY, repository) && fits(COMMIT, commit);
  return fits(/^[0-9a-f]{64}$/, digest) && (hasOrigin || (repository === undefined && commit === undefined));
}

export function displayName({ repository, digest }: EncoderName): string {
  return `${repository ?? 'an encoder from a folder'} (digest ${digest.slice(0, 12)})`;
}
