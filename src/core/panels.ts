import type { Dtype, FieldType } from './field';
import type { ElementMember } from './shader';

/** How a picture's values become colours. */
export type Meaning =
  /** A ramp over the range. `special` is a value with a colour of its own, left out of the automatic range. */
  | {
      kind: 'scalar';
      unit: string;
      special?: { value: number; label: string };
      /** Low values are bright. */
      reversed?: boolean;
      /** Colours an unsigned value by its remainder. */
      period?: number;
      /** The value at which the first period starts. */
      periodStart?: number;
      /** In place of the automatic range. */
      range?: [number, number];
      /** Zero is in the middle of the range, with a hue for each sign. */
      diverging?: boolean;
    }
  /** Small integers, each with a name and a colour. 0 is the background. */
  | { kind: 'category'; labels: string[] }
  /** Two channels, on a colour wheel. */
  | {
      kind: 'vector';
      unit: string;
      /** Turns stored values into `unit`. */
      scale?: [number, number];
      /** The field holds positions: show each one less its own texel's. */
      relative?: boolean;
      arrows?: boolean;
      special?: { value: [number, number]; label: string };
    }
  /** `channels` picks red, green and blue, and `white` is the stored value of full brightness. */
  | { kind: 'colour'; channels: [number, number, number]; white: number; label: string; linear?: boolean };

interface PanelBase {
  id: string;
  title: string;
  /** Grid columns to cover; 'all' takes a whole row. */
  span?: number | 'all';
  /** Covers two rows of the grid. */
  tall?: boolean;
  /** The lab's main result. It comes first, and is drawn larger than the others. */
  leads?: boolean;
  /** A picture or a view that is shown for side B too, when the document has one. */
  compared?: boolean;
}

export interface PicturePanel extends PanelBase {
  /** The field's name in a program: `in_depth`, `out_motion`, or a scratch buffer's. */
  field: string;
  meaning: Meaning;
  /** Reads the field's bytes as another picture. */
  as?: FieldType & { byteOffset?: number; texelBytes?: number };
  /** Where the view keeps the picture's manual range, if not under the panel's id. */
  rangeKey?: string;
  /** The field has mip levels or layers, which the panel shows one at a time. */
  stack?: Stack;
  /** The field holds structs, which the panel shows by member. */
  structs?: Structs;
  /** Panels of one space share coordinates. `Lab.locate` carries a texel between spaces. */
  space?: string;
  /** Outlines blocks of this many texels, starting afresh every `restartRows`. */
  blocks?: { width: number; height: number; restartRows: number };
  /** A component in the lab's `views` folder, drawn over the picture. */
  overlay?: string;
}

export interface Stack {
  dtype: Dtype;
  /** What one picture of a level is called. */
  noun: 'layer' | 'face' | 'slice';
  /** `shape` is that of one layer. */
  levels: { field: string; layers: number; shape: number[]; space?: string }[];
}

export interface Structs {
  byteOffset: number;
  strideBytes: number;
  count: number;
  members: ElementMember[];
  /** How the elements are laid out in a picture of one member, and that picture's space. */
  rows: number;
  columns: number;
  space?: string;
}

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface ByteMark {
  /** May lie off the field. It is then drawn in the margin, as `value`. */
  x: number;
  y: number;
  value?: number;
  tone: 'changed' | 'rewritten' | 'damaged' | 'dropped';
  note: string;
}

/** How a field's values become text. In a table and a bit view, the selected texel's y is the row or the element. */
export type GridMeaning =
  /** A u8 [rows, bytes] field in hex. A channel named red, green, blue or alpha has that colour. */
  | {
      kind: 'bytes';
      channels: string[];
      channelBytes: number;
      /** Marks for the part in view, given the bytes that the GPU holds there. A later mark covers an earlier. */
      marks?: (area: Area, bytes: Uint8Array) => ByteMark[];
      /** Those that the legend lists. */
      tones?: ByteMark['tone'][];
    }
  /** Rows of as many elements as there are `heads`, whatever the field's shape. */
  | {
      kind: 'table';
      heads: string[];
      /** Shows each value's bits too. */
      bits?: boolean;
      /** More columns, to the right unless `before`. A cell is marked if its bits differ from those of the field `against`. */
      beside?: { field: string; heads: string[]; before?: boolean; against?: string }[];
    }
  /** One element of each field, bit by bit. */
  | {
      kind: 'bits';
      label: string;
      /** How many of an element's low bits to mark as dropped. */
      dropped?: (bits: number) => number;
      beside?: { field: string; label: string }[];
    };

export interface GridPanel extends PanelBase, Pick<PicturePanel, 'field' | 'space'> {
  /** The rows that the panel shows, where the field's own shape does not tell. */
  as?: PicturePanel['as'];
  meaning: GridMeaning;
}

export interface CustomPanel extends PanelBase {
  /** A component in the lab's `views` folder. */
  view: string;
  /** Stands beside the title. */
  note?: string;
  /** The output that it shows, if any. The reference or a file can then stand in for a side. */
  draws?: string;
}

export type Panel = PicturePanel | GridPanel | CustomPanel;

export function isGrid(panel: Panel): panel is GridPanel {
  return 'meaning' in panel && ['bytes', 'table', 'bits'].includes(panel.meaning.kind);
}

export interface Texel {
  x: number;
  y: number;
  space?: string;
}

/** What an element of a table belongs to, such as "node 17", and the texel that selects it. */
export interface Owner {
  name: string;
  texel: Texel;
}

/** Why one texel has its value. */
export interface Explanation {
  /** What is selected, if that is no texel: "Node 17". */
  title?: string;
  steps: Step[];
  /** Rectangles to outline in the panels of the texel's space. */
  marks?: Mark[];
}

export interface Mark extends Area {
  role: 'area' | 'chosen';
}

export interface Step {
  title: string;
  text: string;
  table?: { head?: string[]; rows: Cell[][] };
}

export type Cell = string | { text: string; tone: 'chosen' | 'marked' | 'muted' };
