import type { ReactNode } from 'react';
import type { InputRef, Side } from '../../core/document';
import type { InputSpec } from '../../core/inputs';
import type { Lab } from '../../core/lab';
import { omit } from '../../core/records';
import { inputSpecsOf, sampleOf, samplesFor } from '../../core/resolve';
import { isVariableKind } from '../../core/variableFile';
import { Icon } from '../../viewer/Icon';
import { Guard } from '../../viewer/Guard';
import { lazyPart } from '../../viewer/lazyPart';
import { changeSide, chooseSample } from '../actions';
import { useRun } from '../run/state';
import { LabTools } from './LabTools';
import { OpenButton } from './OpenButton';

const ImportControls = lazyPart(() => import('./ImportControls'));

/** The sample, and for each input where it comes from. */
export function Inputs({ lab, side }: { lab: Lab; side: Side }): ReactNode {
  const samples = samplesFor(lab, side.params);
  const sample = sampleOf(lab, side);
  const { bundle } = lab;
  const fallback = bundle && side.inputs[bundle.name] ? `from the ${bundle.name}` : sample && 'sample';
  const loaded = useRun((state) => state.loaded?.inputs);
  const isSupplied = (name: string) => !loaded || name in loaded;
  // The set-up's table offers the spare ones, and says what a shader's input has in place of a file.
  const inputs = Object.entries(inputSpecsOf(lab, side)).filter(
    ([name, { spare }]) => !spare || name in side.inputs,
  );
  return (
    <section className="group">
      <h2>Inputs</h2>
      <select
        aria-label="Sample"
        value={sample?.id ?? ''}
        onChange={({ target }) => chooseSample(target.value)}
      >
        {!sample && <option value="">Your own data</option>}
        {samples.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </select>
      {bundle && (
        <Input
          name={bundle.name}
          spec={{ label: bundle.label, dtype: 'u8', accepts: 'bytes' }}
          source={side.inputs[bundle.name]}
          fallback={sample && 'sample'}
          several
        />
      )}
      {inputs.map(([name, spec]) => (
        <Input
          key={name}
          name={name}
          spec={spec}
          source={side.inputs[name]}
          fallback={
            spec.optional && !(fallback && loaded && name in loaded && !isVariableKind(spec.accepts))
              ? isVariableKind(spec.accepts)
                ? 'no file'
                : 'optional'
              : isSupplied(name)
                ? fallback
                : undefined
          }
        />
      ))}
      <LabTools lab={lab} side={side} />
    </section>
  );
}

function Input({
  name,
  spec,
  source,
  fallback = 'missing',
  several,
}: {
  name: string;
  spec: InputSpec;
  source?: InputRef;
  fallback?: string;
  several?: boolean;
}): ReactNode {
  // A file that a link asked for arrives after its controls do, and they must then look at it again.
  const loaded = useRun((state) => state.loaded !== undefined);
  const text =
    source?.kind === 'file'
      ? source.name
      : source?.kind === 'inline'
        ? 'edited here'
        : source?.kind === 'random'
          ? 'random'
          : source
            ? spec.blank?.label
            : fallback;
  const remove = () =>
    changeSide(({ inputs }) => {
      const rest = omit(inputs, name);
      if (Object.values(rest).every(({ kind }) => kind === 'blank')) return { inputs: {} };
      return { inputs: spec.blank ? { ...rest, [name]: { kind: 'blank' } } : rest };
    });
  return (
    <div data-input={name}>
      <div className="input">
        <span>{spec.label}</span>
        <span className="origin" title={text}>
          {text}
        </span>
        <OpenButton input={name} several={several} className="link" label={`Choose ${spec.label}`}>
          Choose…
        </OpenButton>
        {source && source.kind !== 'blank' && (
          <button className="icon" aria-label={`Remove ${spec.label}`} title="Remove" onClick={remove}>
            <Icon name="close" />
          </button>
        )}
      </div>
      {source?.kind === 'file' && spec.accepts !== 'bytes' && (
        <Guard subject="The settings" loading={null}>
          <ImportControls key={String(loaded)} input={name} spec={spec} file={source} />
        </Guard>
      )}
    </div>
  );
}
