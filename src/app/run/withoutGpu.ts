import { loadSide } from '../../core/resolve';
import { pageLoader } from '../files/loader';
import { useDocument, type DocumentState } from '../store';
import { useRun } from './state';

export function whyNoGpu(): string {
  if (!isSecureContext)
    return 'Browsers offer WebGPU only to pages served over HTTPS or from localhost, and this one is neither.';
  if (!navigator.gpu) return 'This browser does not have WebGPU, or has it switched off.';
  return 'This browser has WebGPU, but gave this page no GPU adapter.';
}

/** Nothing runs, but the document's parameters and code can still be read, changed and shared. */
export function startWithoutGpu(): void {
  useRun.setState({ status: { phase: 'failed', failure: { message: whyNoGpu() } }, drawn: true });
  // Some controls take their range from the inputs. Without those, the other controls are shown.
  const loadInputs = ({ work, labs }: DocumentState) =>
    loadSide(labs.a, work.a, pageLoader).then(
      ({ inputs }) =>
        work === useDocument.getState().work && useRun.setState({ loaded: { lab: labs.a.id, inputs } }),
      () => {},
    );
  void loadInputs(useDocument.getState());
  useDocument.subscribe(
    (state, before) => (state.work !== before.work || state.labs !== before.labs) && void loadInputs(state),
  );
}
