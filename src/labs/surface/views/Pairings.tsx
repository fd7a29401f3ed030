import { useCallback, type ReactNode } from 'react';
import { hex } from '../../../core/text';
import { CommandButton } from '../../../viewer/commands/CommandButton';
import type { ViewProps } from '../../../viewer/labView';
import type { StoreParams } from '../params';
import {
  channelOrders,
  dataTypes,
  formatOf,
  type ChannelOrder,
  type DataType,
  type Pairing,
} from '../pixelFormats';
import { damagedCodes, exampleOf, probeFor } from '../store/probe';
import { useOwnRuns, type Solve } from './ownRuns';
import './surface.css';

const ORDERS = Object.keys(channelOrders) as ChannelOrder[];
const ALL_TYPES = Object.keys(dataTypes) as DataType[];
const PACKED = ALL_TYPES.filter((name) => dataTypes[name].kind === 'packed');
const TYPES = ALL_TYPES.filter((name) => !PACKED.includes(name));

function sizesOf(pairing: Pairing): [channelBytes: number, pixelBytes: number] {
  const { channelBytes, pixelBytes } = formatOf(pairing);
  return [channelBytes, pixelBytes];
}

/** For each data type and order: the first code that came back damaged, if any did. */
async function probeAll(
  solve: Solve,
  originalQuirks: boolean,
): Promise<Map<DataType, (number | undefined)[]>> {
  const found = new Map<DataType, (number | undefined)[]>();
  for (const dataType of TYPES) {
    const row = ORDERS.map((channelOrder) => ({ channelOrder, dataType, originalQuirks }));
    const outputs = await solve(
      row.map((params) => ({ params, inputs: probeFor(...sizesOf(params)).inputs })),
      ['bytes'],
    );
    found.set(
      dataType,
      outputs.map(({ bytes }, column) => damagedCodes(...sizesOf(row[column]), bytes)[0]),
    );
  }
  return found;
}

export default function Pairings({ shown, view, actions }: ViewProps<StoreParams>): ReactNode {
  const { params } = shown.job;
  const { originalQuirks } = params;
  const { result, failure } = useOwnRuns(
    shown,
    useCallback(
      async (solve: Solve) => ({ originalQuirks, found: await probeAll(solve, originalQuirks) }),
      [originalQuirks],
    ),
  );
  if (failure) return <p className="empty">The table could not be worked out. {failure}</p>;
  const found = result?.originalQuirks === originalQuirks ? result.found : undefined;
  const damaged = found && [...found.values()].flat().filter((code) => code !== undefined).length;

  const cell = (pairing: Pairing, code: number | undefined) => {
    const { channelOrder, dataType } = pairing;
    const open = () => {
      actions.setInputs(exampleOf(code ?? 0, ...sizesOf(pairing)), { ...pairing });
      actions.setView({
        selected: { x: 0, y: 0 },
        camera: undefined,
        enlarged: undefined,
        lab: { ...view.lab, step: 1 },
      });
      document.querySelector('.byte-grid')?.scrollIntoView({ block: 'center' });
    };
    const label = `${channelOrder} ${dataType} ${code === undefined ? 'keeps its bytes' : `damages ${hex(code, 2 * dataTypes[dataType].bytes)}`}`;
    return (
      <button
        className={code === undefined ? 'keeps' : 'damages'}
        aria-label={label}
        aria-current={channelOrder === params.channelOrder && dataType === params.dataType}
        title={`${label}. Click for an example`}
        onClick={open}
      >
        {code === undefined ? '✓' : '✕'}
      </button>
    );
  };

  return (
    <div className="pairings whole">
      <p>
        {found
          ? `${damaged || 'None'} of ${found.size * ORDERS.length} pairings lose bytes in this kernel.`
          : 'Running the kernel on every pairing…'}
        {!originalQuirks && (
          <CommandButton
            group="This lab"
            title="Try the original"
            keys={['Q']}
            className="link"
            run={() => actions.setParams({ originalQuirks: true })}
          />
        )}
      </p>
      <table>
        <thead>
          <tr>
            <td />
            {ORDERS.map((order) => (
              <th key={order} scope="col">
                <span>{order}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {TYPES.map((dataType) => (
            <tr key={dataType}>
              <th scope="row">{dataType}</th>
              {ORDERS.map((channelOrder, column) => (
                <td key={channelOrder}>
                  {found ? cell({ channelOrder, dataType }, found.get(dataType)![column]) : '·'}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted">Packed, and so refused: {PACKED.join(', ')}.</p>
    </div>
  );
}
