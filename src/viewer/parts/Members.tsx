import { useCallback, useMemo, type ReactNode } from 'react';
import { dtypes, fieldFromBytes } from '../../core/field';
import { clamp } from '../../core/numbers';
import type { PicturePanel, Structs } from '../../core/panels';
import { plainMeaning } from '../../core/plainMeaning';
import type { ElementMember } from '../../core/shader';
import { counted, formatValue } from '../../core/text';
import { readStretches } from '../../engine/readback';
import { Frame } from '../Frame';
import { PAGE_ROWS, RowPager, Rows } from '../grids/Rows';
import type { Shown } from '../labView';
import { Picture, type PictureProps } from '../picture/Picture';
import { useLatest } from '../useLatest';
import { choose, chosenIn } from './choice';

/** A cell shows no more than a 4 × 4 matrix, and the list of what can be drawn no more of one member. */
const MOST_NUMBERS = 16;

/** Each member that a picture can hold, and then each of its numbers alone. */
function drawablesOf({ members }: Structs): ElementMember[] {
  return members.flatMap((member) => {
    const { path, dtype, byteOffsets } = member;
    const isVector =
      byteOffsets.length <= 4 &&
      byteOffsets.every((offset, at) => offset === byteOffsets[0] + at * dtypes[dtype].bytes);
    const alone = byteOffsets.slice(0, MOST_NUMBERS).map((offset, at) => ({
      path: isVector ? `${path}.${'xyzw'[at]}` : `${path}, number ${at}`,
      dtype,
      byteOffsets: [offset],
    }));
    return byteOffsets.length === 1 ? [member] : isVector ? [member, ...alone] : alone;
  });
}

/** The panel that has a texel for each element, with the value of one member. */
function drawing(whole: PicturePanel, path: unknown): PicturePanel | undefined {
  const { structs } = whole;
  const member = structs && drawablesOf(structs).find((each) => each.path === path);
  if (!member) return undefined;
  const { dtype, byteOffsets } = member;
  const { rows, columns, byteOffset, strideBytes, space } = structs;
  return {
    ...whole,
    rangeKey: `${whole.field}.${member.path}`,
    space,
    meaning: plainMeaning(byteOffsets.length, dtypes[dtype].kind === 'float' ? 1 : 255),
    as: {
      dtype,
      shape: [rows, columns, byteOffsets.length],
      byteOffset: byteOffset + byteOffsets[0],
      texelBytes: strideBytes,
    },
  };
}

/** A buffer of structs: a table with a column for each member, or a picture of one member. */
export default function Members(props: PictureProps): ReactNode {
  const { panel: whole, twin, view } = props;
  const structs = whole.structs!;
  const path = chosenIn(view, whole, 'member');
  const drawn = useMemo(() => drawing(whole, path), [whole, path]);
  const drawnTwin = useMemo(() => {
    const panel = twin && drawing(twin.panel, path);
    return panel && { ...twin, panel };
  }, [twin, path]);
  const controls = (
    <label>
      Show
      <select
        aria-label={`What ${whole.title} shows`}
        value={drawn ? String(path) : ''}
        onChange={({ target }) => choose(props, whole, 'member', target.value)}
      >
        <option value="">Table of all members</option>
        {drawablesOf(structs).map((each) => (
          <option key={each.path} value={each.path}>
            Picture of {each.path}
          </option>
        ))}
      </select>
    </label>
  );
  return drawn ? (
    <Picture {...props} panel={drawn} twin={drawnTwin} controls={controls} />
  ) : (
    <MemberTable {...props} controls={controls} />
  );
}

/** The text of each member of up to a page of elements, from `first` on. */
async function readPage(shown: Shown, field: string, structs: Structs, first: number): Promise<string[][]> {
  const { byteOffset, strideBytes, count, members } = structs;
  const { buffer } = shown.field(field)!;
  const start = byteOffset + first * strideBytes;
  const length = Math.min(PAGE_ROWS, count - first);
  // The data may end inside the last element, whose rest a shader reads as zeros.
  const bytes = new Uint8Array(length * strideBytes);
  bytes.set(
    await readStretches(shown.gpu.device, buffer, [start], Math.min(bytes.length, buffer.size - start)),
  );
  return Array.from({ length }, (_, row) =>
    members.map(({ dtype, byteOffsets }) => {
      const numbers = byteOffsets
        .slice(0, MOST_NUMBERS)
        .map((offset) =>
          formatValue(fieldFromBytes(dtype, [1], bytes.subarray(row * strideBytes + offset)), 0),
        );
      return numbers.join(', ') + (byteOffsets.length > MOST_NUMBERS ? ', …' : '');
    }),
  );
}

function MemberTable(props: PictureProps): ReactNode {
  const { shown, panel, view, actions } = props;
  const structs = panel.structs!;
  const { count, columns, strideBytes, members, space } = structs;
  const selected = view.selected?.space === space ? view.selected : undefined;
  const row = clamp(selected ? selected.y * columns + selected.x : 0, 0, count - 1);
  const first = row - (row % PAGE_ROWS);
  const page = useLatest(
    useCallback(
      async () => ({ first, rows: await readPage(shown, panel.field, structs, first) }),
      [shown, panel.field, structs, first],
    ),
  );
  const select = (index: number) => {
    const element = clamp(index, 0, count - 1);
    actions.select({ x: element % columns, y: Math.floor(element / columns), space });
  };
  return (
    <Frame
      {...props}
      note={`${counted(count, 'element')} of ${strideBytes} bytes`}
      legend={count > PAGE_ROWS && <RowPager row={row} count={count} onSelect={select} />}
    >
      <Rows
        title={panel.title}
        heads={members.map(({ path }) => path)}
        first={page?.first ?? 0}
        cells={(page?.rows ?? []).map((texts) => texts.map((text, at) => <td key={at}>{text}</td>))}
        row={row}
        onSelect={select}
      />
    </Frame>
  );
}
