import { useId, useRef, type CSSProperties, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { clamp } from '../../core/numbers';
import type { Option, Params, ParamState, ParamValue, SettledSpec } from '../../core/params';
import { formatNumber } from '../../core/text';
import { useCommands } from '../../viewer/commands/registry';
import { Icon } from '../../viewer/Icon';
import { NumberField } from '../../viewer/NumberField';
import { actions, resetParams } from '../actions';
import { showControls } from '../shell/layout';
import { MatrixField } from './MatrixField';

export interface ShownParam extends ParamState {
  /** Any larger value acts as this one does. */
  ceiling?: number;
}

interface Props {
  state: ShownParam;
  /** What the user set, allowed or not. */
  given?: ParamValue;
}

/** One parameter: its label, a way to set it, a reset if it has a default, and a line of help. */
export function Control({ state: { name, spec, value, problem, all, ceiling }, given }: Props): ReactNode {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const following = (changed: ParamValue) => (spec.follows?.({ ...all, [name]: changed }) ?? {}) as Params;
  const set = (changed: ParamValue, gesture?: string) =>
    actions.setParams({ [name]: changed, ...following(changed) }, gesture);
  const goTo = () => {
    flushSync(showControls);
    box.current!.closest('details')?.setAttribute('open', '');
    const field = box.current!.querySelector<HTMLElement>('input, select')!;
    field.focus();
    if (field instanceof HTMLInputElement) field.select();
  };
  useCommands([
    spec.kind === 'boolean'
      ? { group: 'This lab', title: `Turn ${value ? 'off' : 'on'}: ${spec.label}`, run: () => set(!value) }
      : {
          group: 'This lab',
          title: `Set ${spec.label}`,
          run: goTo,
        },
  ]);
  const described = { id, 'aria-describedby': `${id}-help` };
  return (
    <div ref={box} data-param={name} className={`control ${spec.kind}-control`}>
      <div className="control-head">
        {spec.kind === 'boolean' && (
          <input
            {...described}
            type="checkbox"
            checked={value === true}
            onChange={({ target }) => set(target.checked)}
          />
        )}
        <label htmlFor={id} title={`${name}, in links and programs`}>
          {spec.label}
          {spec.kind === 'number' && spec.unit && (
            <span className="muted" aria-hidden>
              {' '}
              {spec.unit}
            </span>
          )}
        </label>
        {spec.default !== undefined && (
          <button
            className="icon"
            aria-label={`Reset ${spec.label}`}
            title="Reset"
            disabled={given === undefined}
            onClick={() => resetParams(name, ...Object.keys(following(spec.default!)))}
          >
            <Icon name="reset" />
          </button>
        )}
        {spec.kind === 'number' && (
          <NumberField
            label={`${spec.label} value`}
            value={typeof given === 'number' ? given : (value as number)}
            invalid={Boolean(problem)}
            step={sliderOf(spec).step}
            format={spec.integer ? String : formatNumber}
            onCommit={set}
          />
        )}
      </div>
      {spec.kind === 'number' && (
        <input
          {...described}
          {...sliderAt(value as number, {
            ...sliderOf(spec),
            ...(ceiling !== undefined && { max: ceiling }),
          })}
          type="range"
          value={value as number}
          disabled={spec.min === spec.max}
          onChange={({ target }) => set(target.valueAsNumber, name)}
        />
      )}
      {spec.kind === 'choice' && (
        <select
          {...described}
          aria-invalid={Boolean(problem)}
          value={problem ? '' : String(value)}
          onChange={({ target }) =>
            set(spec.options.find((option) => String(option.value) === target.value)!.value)
          }
        >
          {problem && <option value="">Choose…</option>}
          {menuOf(spec, value, all).map((option) => (
            <option key={option.value} value={option.value}>
              {option.label ?? option.value}
            </option>
          ))}
        </select>
      )}
      {spec.kind === 'list' && (
        <MatrixField id={id} label={spec.label} rows={spec.rows} values={value as number[]} onCommit={set} />
      )}
      <p id={`${id}-help`} className={problem ? 'help problem' : 'help'}>
        {!problem && ceiling !== undefined && ceiling < (value as number) && <b>{ceiling} in effect. </b>}
        {problem ?? spec.help}
      </p>
    </div>
  );
}

function menuOf(
  spec: Extract<SettledSpec, { kind: 'choice' }>,
  value: ParamValue,
  all: Params,
): readonly Option[] {
  if (!spec.offered) return spec.options;
  const values = new Set([...spec.offered(all), value]);
  return [...values].flatMap((each) => spec.options.filter((option) => option.value === each));
}

type Slider = Record<'min' | 'max' | 'step', number>;

/** Colours the track as far as the thumb. */
function sliderAt(value: number, slider: Slider): Slider & { style: CSSProperties } {
  const share = (value - slider.min) / (slider.max - slider.min) || 0;
  return { ...slider, style: { '--filled': `${100 * clamp(share, 0, 1)}%` } as CSSProperties };
}

function sliderOf(spec: Extract<SettledSpec, { kind: 'number' }>): Slider {
  const { min, max, step } = { ...spec, step: undefined, ...spec.slider };
  return {
    min,
    max,
    step: step ?? (spec.integer ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100 || 1))),
  };
}
