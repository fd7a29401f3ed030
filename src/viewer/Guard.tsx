import { Component, Suspense, type ReactNode } from 'react';
import { messageOf } from '../core/errors';
import { forgetFailedParts } from './lazyPart';

interface Props {
  /** What is inside, as in "The editor". */
  subject: string;
  /** A change of this tries again. */
  retryOn?: unknown;
  loading?: ReactNode;
  /** Takes the message in place of the guard, for a part with no room of its own, such as a dialog. */
  onFailure?: (message: string) => void;
  children: ReactNode;
}

interface State {
  failure?: string;
  retryOn?: unknown;
}

/** Keeps a part that fails to load or to draw from taking the page, and the user's work, with it. */
export class Guard extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { failure: messageOf(error) };
  }

  static getDerivedStateFromProps({ retryOn }: Props, state: State): State | null {
    return retryOn === state.retryOn ? null : { retryOn, failure: undefined };
  }

  override componentDidCatch(): void {
    forgetFailedParts();
    this.props.onFailure?.(this.message());
  }

  override render(): ReactNode {
    const { loading = <p className="empty">Loading…</p>, onFailure, children } = this.props;
    if (this.state.failure === undefined) return <Suspense fallback={loading}>{children}</Suspense>;
    if (onFailure) return null;
    return (
      <p className="empty" role="alert">
        <span>
          {this.message()}{' '}
          <button className="link" onClick={() => this.setState({ failure: undefined })}>
            Try again
          </button>
        </span>
      </p>
    );
  }

  private message(): string {
    return `${this.props.subject} could not be shown. ${this.state.failure!.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, '.')}`;
  }
}
