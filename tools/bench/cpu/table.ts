import { differs, type CpuRow } from './rows';
import { markdownTable, ratioCell } from '../../../src/cli/bench/markdown';

const milliseconds = (microseconds: number) => (microseconds / 1000).toFixed(1);
const mebibytes = (bytes?: number) => (bytes === undefined ? '' : (bytes / 2 ** 20).toFixed(1));

function peerCell({ peer, full }: CpuRow): string {
  if (!peer) return '';
  if (peer.microseconds === undefined) return `${peer.name} is not installed`;
  return `${ratioCell(peer.microseconds, full.microseconds, 1)} ${peer.name}`;
}

/** Time and peak memory at the full size and at a tenth of it, and how much each grew. */
export function formatCpuTable(rows: CpuRow[]): string {
  return markdownTable(
    ['workload', 'size', 'ms', 'ms at ⅒', 'growth', 'MiB', 'MiB at ⅒', 'growth', 'over peer', 'output'],
    rows.map((row) => {
      const { name, tenth, full } = row;
      return [
        name,
        full.size,
        milliseconds(full.microseconds),
        milliseconds(tenth.microseconds),
        ratioCell(full.microseconds, tenth.microseconds, 1),
        mebibytes(full.peakBytes),
        mebibytes(tenth.peakBytes),
        ratioCell(full.peakBytes, tenth.peakBytes, 1),
        peerCell(row),
        differs(row) ? 'DIFFERS' : full.matches ? 'matches' : '',
      ];
    }),
  );
}
