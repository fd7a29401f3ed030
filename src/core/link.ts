import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import * as v from 'valibot';
import { fromBase64, toBase64 } from './bytes';
import { FIRST_RULES } from './directiveLines';
import {
  editsSchema,
  inputRefsSchema,
  parseAs,
  referenceSchema,
  shaderSchema,
  shelfSchema,
  sideSchema,
  variantSchema,
  viewSchema,
  type Document,
  type Side,
} from './document';
import { unchangedModules } from './earlyModules';
import { InputError, messageOf } from './errors';
import { limits } from './limits';
import { formatParam, parseParam, type Params } from './params';
import { omit } from './records';

// docs/links.md describes the format.
const LINK_VERSION = 1;

/** Marks code that follows today's rules. Code in a link without it was written for the first release. */
const RULES_KEY = 'use.rules';
const RULES = '2';

/** A member's path may begin as the link's own keys do. It is then written after "a.". */
const TAKEN_PREFIX = /^(a|b|use|z|embed)\./;

const filesSchema = v.pipe(
  v.array(v.string()),
  v.maxLength(limits.linkFiles, `it has over ${limits.linkFiles} files`),
  v.transform((texts) => texts.map(fromBase64)),
);

export interface Link {
  document: Document;
  /** The content of the small files that the document names. */
  files: Uint8Array[];
}

/** Gives the fragment, from its `#`. */
export function encodeLink({ document, files }: Link): string {
  const { lab, preset, a, b, reference, shelf = {}, view } = document;
  const readable = (params: Params = {}, prefix = '') =>
    Object.entries(params).map(([name, value]) => [
      (prefix || (TAKEN_PREFIX.test(name) ? 'a.' : '')) + name,
      formatParam(value),
    ]);
  const entries = [
    ['v', String(LINK_VERSION)],
    ...readable(a.params),
    ...readable(b?.params, 'b.'),
    ['use.sample', a.sample],
    ['use.variant', a.variant],
    ['use.preset', preset],
    [RULES_KEY, hasCode(a) || hasCode(b) ? RULES : undefined],
    ['z.inputs', pack(a.inputs)],
    ['z.code', pack(a.edits)],
    ['z.imported', pack(a.imported ?? [])],
    ['z.shader', a.shader && pack(a.shader, true)],
    ['z.b', b && pack(omit(b, 'params'), Object.keys(b.params ?? {}).length === 0)],
    ['z.reference', reference && pack(reference)],
    ['z.shelf', pack(shelf)],
    ['z.view', pack(view)],
    ['z.files', pack(files.map(toBase64))],
  ].filter((entry): entry is string[] => entry[1] !== undefined);
  return `#/${lab}?${new URLSearchParams(entries).toString().replaceAll('%2C', ',')}`;
}

/** Reads a whole address, or just its fragment. */
export function decodeLink(link: string): Link {
  const match = /#\/([^?/]*)\/?(?:\?(.*))?$/s.exec(link.trim());
  if (!match) throw new InputError('This is not a Texelscope link: it should end in #/LAB?v=1&…');
  const query = new URLSearchParams(match[2]?.replace(/(\de)\+(?=\d)/gi, '$1%2B'));
  // Only the first is the version: code may name a parameter `v`.
  const [version = String(LINK_VERSION), ...others] = query.getAll('v');
  checkVersion(version);
  query.delete('v');

  const take = <Schema extends v.GenericSchema>(
    key: string,
    schema: Schema,
  ): v.InferOutput<Schema> | undefined => {
    const text = query.get(key);
    query.delete(key);
    try {
      return text === null ? undefined : parseAs(schema, key.startsWith('z.') ? unpack(text) : text);
    } catch (cause) {
      throw new InputError(`The link's ${key} is damaged or cut short (${messageOf(cause)})`, { cause });
    }
  };
  const preset = take('use.preset', v.string());
  const rules = take(RULES_KEY, v.literal(RULES));
  const upgraded = <Part extends Partial<Side> | undefined>(part: Part): Part =>
    rules || !hasCode(part)
      ? part
      : { ...part, shader: part!.shader ?? { setup: FIRST_RULES }, imported: unchangedModules(part!.edits!) };
  const side = upgraded({
    sample: take('use.sample', v.string()),
    variant: take('use.variant', variantSchema),
    inputs: take('z.inputs', inputRefsSchema) ?? {},
    edits: take('z.code', editsSchema) ?? {},
    imported: take('z.imported', sideSchema.entries.imported),
    shader: take('z.shader', shaderSchema),
  });
  const restOfB = upgraded(take('z.b', v.partial(sideSchema)));
  const reference = take('z.reference', referenceSchema);
  const shelf = take('z.shelf', shelfSchema);
  const view = take('z.view', viewSchema) ?? {};
  const files = take('z.files', filesSchema) ?? [];

  // The keys of an embedded figure are no part of its document.
  const given = [...query, ...others.map((text) => ['v', text])].filter(([key]) => !key.startsWith('embed.'));
  if (given.length > limits.linkParams)
    throw new InputError(`The link has ${given.length} parameters; the limit is ${limits.linkParams}`);
  const typed = given.map(([key, text]) => [key, parseParam(text)] as const);
  const ofB = typed.filter(([key]) => key.startsWith('b.')).map(([key, value]) => [key.slice(2), value]);
  const params = Object.fromEntries(
    typed.filter(([key]) => !key.startsWith('b.')).map(([key, value]) => [key.replace(/^a\./, ''), value]),
  );
  const b = ofB.length > 0 ? { ...restOfB, params: Object.fromEntries(ofB) } : restOfB;
  const lab = match[1].toLowerCase();
  return { document: { lab, preset, a: { ...side, params }, b, reference, shelf, view }, files };
}

function hasCode(side?: Partial<Side>): boolean {
  return Object.keys(side?.edits ?? {}).length > 0;
}

function checkVersion(version: string): void {
  if (Number(version) === LINK_VERSION) return;
  throw new InputError(
    Number(version) > LINK_VERSION
      ? `This link is of version ${version}, from a later Texelscope; this one reads version ${LINK_VERSION}. Update it to open the link`
      : `The link's version, v=${version}, is not one that Texelscope has issued`,
  );
}

function pack(value: object, evenIfEmpty = false): string | undefined {
  const json = strToU8(JSON.stringify(value));
  if (json.length > limits.linkBytes)
    throw new InputError(
      `The code or the typed data has ${json.length} bytes, and a link holds ${limits.linkBytes}. Shorten it, or undo`,
    );
  return json.length > 2 || evenIfEmpty ? toBase64(deflateSync(json, { level: 9 })) : undefined;
}

/** Inflates in pieces, so that a link built to explode stops at the limit. */
function unpack(text: string): unknown {
  const PIECE_BYTES = 1024;
  const packed = fromBase64(text);
  const chunks: string[] = [];
  let inflatedBytes = 0;
  const stream = new Inflate((chunk) => {
    inflatedBytes += chunk.length;
    if (inflatedBytes > limits.linkBytes)
      throw new Error(`it inflates past the limit of ${limits.linkBytes} bytes`);
    chunks.push(strFromU8(chunk, true));
  });
  for (let at = 0; at < packed.length; at += PIECE_BYTES) {
    stream.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
  }
  return JSON.parse(strFromU8(strToU8(chunks.join(''), true)));
}
