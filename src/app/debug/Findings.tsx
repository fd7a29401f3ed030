import type { ReactNode } from 'react';
import { describeId } from '../../engine/probes/dispatches';
import type { Finding, Witness } from '../../engine/probes/inspect/findings';
import { revealInEditor } from '../shell/panes';
import { debug } from './place';

function WitnessRow({ witness }: { witness: Witness }): ReactNode {
  const { place, invocation, verb, address } = witness;
  return (
    <div className="witness">
      <button className="link" onClick={() => revealInEditor(place)}>
        {place.file.split('/').at(-1)}, line {place.line}
      </button>
      {verb && (
        <span>
          invocation {describeId(invocation!.id)} {verb} <code>{address}</code>
        </span>
      )}
      {invocation && (
        <button
          aria-label={`Step to line ${place.line} in invocation ${describeId(invocation.id)}`}
          onClick={() => debug({ witness })}
        >
          Step to it
        </button>
      )}
    </div>
  );
}

/** Each finding with its lines, which lead to the editor and to the debugger. */
export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  return (
    <ul className="findings" aria-label="Findings">
      {findings.map(({ kind, message, advice, witnesses, pass }, index) => (
        <li key={index}>
          <b>{kind === 'race' ? `Data race in ${pass}` : message}</b>
          {witnesses.map((witness, turn) => (
            <WitnessRow key={turn} witness={witness} />
          ))}
          {advice}
        </li>
      ))}
    </ul>
  );
}
