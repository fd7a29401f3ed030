import * as v from 'valibot';
import { dtypes, type Dtype } from './field';
import { limits } from './limits';
import { languages } from './shader';

// Links store these shapes. An entry may be added as optional; none may change its meaning.

const finite = v.pipe(v.number(), v.finite());
const positive = v.pipe(finite, v.gtValue(0));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const side = v.pipe(count, v.minValue(1), v.maxValue(limits.pictureSide));
const dtype = v.picklist(Object.keys(dtypes) as Dtype[]);

export const paramsSchema = v.record(
  v.string(),
  v.union([v.number(), v.boolean(), v.string(), v.array(v.number())]),
);

/** How a file becomes an input. */
export const importSettingsSchema = v.strictObject({
  /** A part of an OpenEXR file or a member of an .npz, by name or by number. */
  part: v.optional(v.string()),
  level: v.optional(count),
  layer: v.optional(count),
  /** Which of an OpenEXR file's windows is the picture. Left out, it is the data window. */
  window: v.optional(v.picklist(['data', 'display'])),
  /** Mirrors a KTX2 texture as its `KTXorientation` says. Left out, rows and columns are as they are stored. */
  upright: v.optional(v.boolean()),
  /** What the bits of a typeless texture are. */
  typed: v.optional(v.picklist(['float', 'unorm', 'snorm', 'uint', 'sint'])),
  /** Reads a palette's indices in place of its colours. */
  indices: v.optional(v.boolean()),
  /** The file's channel for each of the input's. */
  channels: v.optional(v.array(v.string())),
  /** A named convention. It supplies the four settings below, where they are left out. */
  preset: v.optional(v.string()),
  /** A value becomes (stored + offset) × scale, with a number of each for each channel. */
  offset: v.optional(v.array(finite)),
  scale: v.optional(v.array(finite)),
  /** The file holds square roots: the sum is squared, and keeps its sign, before it is scaled. */
  squared: v.optional(v.boolean()),
  /** Which vectors mean "none written": those that are zero, those past 10⁹ or NaN, or those whose third channel is 0. */
  unwritten: v.optional(v.picklist(['zero', 'huge', 'flagged'])),
  flipX: v.optional(v.boolean()),
  flipY: v.optional(v.boolean()),
  /** The width and height to enlarge to, by the nearest texel. */
  size: v.optional(v.tuple([side, side])),
  /** The file holds distances, to be turned into device depth. With no `far`, the far plane is at infinity. */
  linearDepth: v.optional(
    v.strictObject({ near: positive, far: v.optional(positive), reversed: v.boolean() }),
  ),
  /** The layout of a file that has no header. */
  raw: v.optional(v.strictObject({ dtype, width: count, channels: count, byteOffset: count })),
});

const inputRefSchema = v.variant('kind', [
  /** One of the user's files, known by the SHA-256 of its content. */
  v.object({
    kind: v.literal('file'),
    name: v.string(),
    hash: v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/)),
    settings: importSettingsSchema,
  }),
  /** A small array that was typed in the page. */
  v.object({ kind: v.literal('inline'), dtype, shape: v.array(count), base64: v.string() }),
  /** Seeded random numbers, which "Try other inputs" made. core/randomInput.ts gives the values. */
  v.object({
    kind: v.literal('random'),
    dtype,
    shape: v.array(count),
    seed: count,
    /** The lowest and highest value of each column in turn. */
    ranges: v.pipe(v.array(v.tuple([finite, finite])), v.minLength(1)),
    special: v.optional(v.picklist(['extreme', 'nonFinite'])),
    /** It stands for a picture with this many channels. */
    channels: v.optional(count),
  }),
  /** The input's own stand-in. */
  v.object({ kind: v.literal('blank') }),
]);

export const inputRefsSchema = v.record(v.string(), inputRefSchema);
/** With `/` between folders. It only names a text in the document: nothing is read from or written to it. */
const sourcePath = v.pipe(v.string(), v.regex(/^[^\p{Cc}\\]{1,255}$/u));
export const editsSchema = v.pipe(
  v.record(sourcePath, v.string()),
  v.maxEntries(limits.linkFiles, `it has over ${limits.linkFiles} files`),
);

/** What a host program would say about the code in `edits`. */
export const shaderSchema = v.object({
  /** The user's own shader: the path in `edits` that runs, in place of a template. */
  main: v.optional(sourcePath),
  /** Left out, the ending of `main` decides. */
  language: v.optional(v.picklist(languages)),
  entry: v.optional(v.string()),
  /** WESL's `@if` flags, and the other languages' macros. A bare name has the value "1". */
  defines: v.optional(v.record(v.string(), v.string())),
  /** Directives without their `//!`, one to a line. */
  setup: v.optional(v.string()),
});

export const variants = ['tuned', 'literal'] as const;
export const variantSchema = v.picklist(variants);

/** What a side's pictures are of: its program's run, the CPU reference, or the user's expected files. */
export const origins = ['gpu', 'reference', 'file'] as const;
const origin = v.optional(v.picklist(origins));

/** These describe the comparison, so only side B has them. */
const comparisonEntries = {
  /** B is whole, and follows no change of A. */
  pinned: v.optional(v.boolean()),
  origins: v.optional(v.object({ a: origin, b: origin })),
  /** The user's own answers, by output. */
  expected: v.optional(inputRefsSchema),
};

export const compareModes = ['beside', 'wipe', 'flip', 'difference'] as const;
export const errorKinds = ['absolute', 'signed', 'relative', 'ulp', 'endpoint'] as const;

/** Explicit choices only: whatever is absent takes its default when the side runs. */
export const sideSchema = v.object({
  params: paramsSchema,
  /** Supplies its parameters, and the inputs that `inputs` leaves out. With neither, the operation's sample does. */
  sample: v.optional(v.string()),
  inputs: inputRefsSchema,
  variant: v.optional(variantSchema),
  /** WGSL by path, in place of the lab's own. */
  edits: editsSchema,
  /** Those of `edits` that a link only carried along, unchanged. They serve no program but an edited one. */
  imported: v.optional(v.pipe(v.array(v.string()), v.maxLength(limits.linkFiles))),
  shader: v.optional(shaderSchema),
  ...comparisonEntries,
});

const bound = v.optional(v.pipe(finite, v.minValue(0)));

/** An element passes if it is within either bound. With neither, its bits must be equal. */
export const toleranceSchema = v.object({ maxUlp: bound, maxAbs: bound });

/** What side A is checked against, in place of the lab's CPU reference: expected files, or else a program. */
export const referenceSchema = v.object({
  /** By output. */
  expected: v.optional(inputRefsSchema),
  /** Runs on side A's parameters and inputs. Left out, the program is in side A's own code. */
  code: v.optional(v.pick(sideSchema, ['variant', 'edits', 'imported', 'shader'])),
  /** The user's file that `code` came from. Left out, it was frozen. */
  file: v.optional(v.string()),
  /** Runs alone, in place of the code's passes. */
  entry: v.optional(v.string()),
  /** For `entry`, as a pass directive writes them. Left out, they are inferred. */
  workgroups: v.optional(v.string()),
  /** Left out, two answers match if their bits do, or if the lab accepts both. */
  tolerance: v.optional(toleranceSchema),
});

export const viewSchema = v.object({
  /** Shared by all pictures: the point in the middle as a share of the picture, and 1 for "fit". */
  camera: v.optional(v.object({ x: finite, y: finite, zoom: positive })),
  selected: v.optional(v.object({ x: count, y: count, space: v.optional(v.string()) })),
  /** The selection was made in a panel of side B, so it is explained for that side. */
  selectedOnB: v.optional(v.boolean()),
  /** Manual ranges, by panel. */
  ranges: v.optional(v.record(v.string(), v.tuple([finite, finite]))),
  /** The one panel that fills the viewer. */
  enlarged: v.optional(v.string()),
  /** The panels that the user has hidden. */
  hidden: v.optional(v.array(v.string())),
  /** The file in the editor, if not the program's main one. */
  file: v.optional(v.string()),
  /** How A and B are shown: `panel` is the one in focus, and `wipe` the divider's place as a share of its width. */
  compare: v.optional(
    v.object({
      mode: v.optional(v.picklist(compareModes)),
      panel: v.optional(v.string()),
      error: v.optional(v.picklist(errorKinds)),
      wipe: v.optional(finite),
    }),
  ),
  /** Where the debugger stands: an invocation's global id, the dispatch and the step, each counted from 0. */
  debug: v.optional(
    v.object({
      id: v.pipe(v.array(count), v.length(3)),
      dispatch: v.optional(count),
      step: v.optional(count),
      /** Functions to record although that slows the build. */
      into: v.optional(v.array(v.string())),
      /** The variable that is shown across the lanes, in place of the present line's value. */
      variable: v.optional(v.string()),
    }),
  ),
  breakpoints: v.optional(v.array(v.object({ file: v.string(), line: count }))),
  /** The lab's clock is running. */
  playing: v.optional(v.boolean()),
  /** What a lab's own views keep, such as an orbit or a step. */
  lab: v.optional(paramsSchema),
});

/** What was typed for other choices than the present ones, by the choice, such as `op=store`. No run uses it. */
export const shelfSchema = v.record(v.string(), v.object({ params: paramsSchema, inputs: inputRefsSchema }));

export type ImportSettings = v.InferOutput<typeof importSettingsSchema>;
export type InputRef = v.InferOutput<typeof inputRefSchema>;
export type FileRef = Extract<InputRef, { kind: 'file' }>;
export type RandomRef = Extract<InputRef, { kind: 'random' }>;
export type Reference = v.InferOutput<typeof referenceSchema>;
export type Tolerance = v.InferOutput<typeof toleranceSchema>;
export type ShaderChoices = v.InferOutput<typeof shaderSchema>;
export type Variant = (typeof variants)[number];
export type Origin = (typeof origins)[number];
export type ErrorKind = (typeof errorKinds)[number];
export type Side = v.InferOutput<typeof sideSchema>;
/** What decides the code that a side runs. */
export type Code = Pick<Side, 'params' | 'edits' | 'shader'>;
export type View = v.InferOutput<typeof viewSchema>;

/** Everything that the user chose. */
export interface Document {
  lab: string;
  /** The preset that the values were copied from; it supplies the caption. */
  preset?: string;
  a: Side;
  /** What differs on side B. Unless it is pinned, its parameters are laid over A's, and any other entry replaces A's. */
  b?: Partial<Side>;
  reference?: Reference;
  shelf?: v.InferOutput<typeof shelfSchema>;
  view: View;
}

export function emptyDocument(lab: string): Document {
  return { lab, a: { params: {}, inputs: {}, edits: {} }, view: {} };
}

export function sideB({ a, b }: Pick<Document, 'a' | 'b'>): Side | undefined {
  const base = b?.pinned ? emptyDocument('').a : a;
  // A list of imported files belongs to the edits beside it.
  return (
    b && { ...base, ...(b.edits && { imported: undefined }), ...b, params: { ...base.params, ...b.params } }
  );
}

/** Checks data where it enters, and names the first entry that is out of shape. */
export function parseAs<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Error([v.getDotPath(issue), issue.message].filter(Boolean).join(': '));
}
