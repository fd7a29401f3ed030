import type { ReactNode } from 'react';
import type { ImportSettings, Side } from '../../core/document';
import { presetNamed, presetsFor, withNumbers, type Kind } from '../../formats/presets';
import type { Proposal } from '../../formats/propose';
import { changeSide } from '../actions';
import { useLab } from '../labs';
import { attempt } from '../notices';
import { useDocument } from '../store';
import { withChosenConvention, withConventionAsked } from './conventions';
import { MeaningControls } from './MeaningControls';
import { Choice } from './Setting';

interface Props {
  input: string;
  kind: Kind;
  settings: ImportSettings;
  proposal: Proposal;
  replace: (settings: ImportSettings) => void;
}

/** Names the convention that a file is read by, and lets the user change it. */
export function ConventionControls({ input, kind, settings, proposal, replace }: Props): ReactNode {
  const lab = useLab();
  const { evidence, capture } = proposal;
  const presets = presetsFor(kind).filter(
    ({ white }) => capture ?? (white && evidence && !proposal.picture?.typeless),
  );
  if (presets.length === 0) return undefined;

  const choose = async (work: (side: Side) => Promise<Side | undefined>) => {
    const side = await work(useDocument.getState().work.a);
    if (side) changeSide(() => ({ inputs: side.inputs, params: side.params }));
  };
  const isKnown = presets.some(({ id }) => id === settings.preset);
  const spelledOut = capture && isKnown ? withNumbers(kind, settings, capture) : settings;
  /** The planes of a camera are the user's to give under any preset. Any other number ends the preset. */
  const changeMeaning = (changed: ImportSettings) =>
    replace({ ...(changed.linearDepth && settings.linearDepth ? settings : spelledOut), ...changed });

  return (
    <>
      <Choice
        label="Convention"
        value={isKnown ? settings.preset! : ''}
        options={[...(isKnown ? [] : [['', 'Custom']]), ...presets.map(({ id, label }) => [id, label])]}
        onChange={(id) =>
          attempt(choose((side) => withChosenConvention(lab, side, input, presetNamed(kind, id))))
        }
      />
      {evidence && evidence.candidates.length > 1 && (
        <button
          className="link"
          onClick={() => attempt(choose((side) => withConventionAsked(lab, side, input)))}
        >
          Compare as pictures…
        </button>
      )}
      {(kind === 'depth' || kind === 'motion') && (
        <MeaningControls input={input} kind={kind} settings={spelledOut} change={changeMeaning} />
      )}
    </>
  );
}
