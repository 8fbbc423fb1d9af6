/** The one Monaco editor. It draws differences, and never decides them. */
import { editor, Range } from 'monaco-editor/editor';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/diffEditor/register';
import 'monaco-editor/features/find/register';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import type { Side } from '../../../core/view/sides';
import { nextTask } from '../../next-task';
import './editor.css';
import { LANGUAGE, registerLanguage } from './language';
import { LABELS, OPTIONS } from './options';
import { followPageTheme, token } from './theme';
import { handleTouch, isDrawnWhole } from './touch';

/** Something drawn on or after a line, which is no part of the compared text. */
export interface Mark {
  side: Side;
  line: number;
  label?: { text: string; className: string };
  lineClassName?: string;
  /** Runs when the label is clicked (or the line, if it has none), and on Enter in the line. */
  activate?: () => void;
}

export type Texts = Record<Side, string>;

export interface Drawing extends Texts {
  marks: Mark[];
  split: boolean;
  keepsScroll: boolean;
}

const SIDES: Side[] = ['before', 'after'];

/** Longer texts could keep Monaco's worker from a change that the reader does open. */
const MOST_TO_PREPARE = 50_000;

const BLANK: Drawing = { before: ' ', after: ' ', marks: [], split: true, keepsScroll: false };

/** Each step is a task of its own: together they would block the page for over 100 ms. */
export async function createEditor(): Promise<DiffEditor> {
  self.MonacoEnvironment = { getWorker: () => new EditorWorker() };
  for (const step of [followPageTheme, registerLanguage, rehearse]) {
    await step();
    await nextTask();
  }
  const created = new DiffEditor();
  await nextTask();
  // This starts Monaco's worker while the plan is still being read.
  await created.show(BLANK);
  await nextTask();
  return created;
}

/** A diff editor makes two plain ones in one go. Most of that is first-time work, which one plain editor does in steps. */
async function rehearse(): Promise<void> {
  const model = editor.createModel(' ', LANGUAGE);
  await nextTask();
  const plain = editor.create(document.createElement('div'), {
    ...OPTIONS,
    fontFamily: token('font-mono'),
    model: null,
  });
  demoteAlerts();
  await nextTask();
  plain.setModel(model);
  await nextTask();
  plain.dispose();
  model.dispose();
}

export class DiffEditor {
  /** The editor keeps its full height, and this clips it to its text. So no drawing needs a new layout. */
  readonly #frame = document.createElement('div');
  readonly #host = document.createElement('div');
  readonly #editor: editor.IStandaloneDiffEditor;
  readonly #resizing = new ResizeObserver(() => this.#layOut());
  #shown?: { viewModel: editor.IDiffEditorViewModel; marks: Mark[] };
  #prepared?: Texts & { viewModel: editor.IDiffEditorViewModel };
  #split?: boolean;
  #turn = 0;

  constructor() {
    this.#frame.className = 'plansift-editor';
    this.#frame.append(this.#host);
    this.#host.addEventListener('keydown', (event) => this.#onKey(event));
    this.#editor = editor.createDiffEditor(this.#host, { ...OPTIONS, fontFamily: token('font-mono') });
    handleTouch(this.#frame, (event) => this.#onTap(event));
    for (const side of SIDES) {
      this.#pane(side).onDidContentSizeChange(({ contentHeightChanged }) => contentHeightChanged && this.#fit());
      this.#pane(side).onMouseDown(({ target, event }) => {
        if (!event.leftButton) return;
        const onLabel = target.element?.classList.contains('hint') === true;
        this.#activate(side, target.position?.lineNumber, (mark) => onLabel || !mark.label);
      });
    }
  }

  /** Moves the editor into the element. The result takes it out again, and drops its texts. */
  attach(parent: HTMLElement): () => void {
    parent.append(this.#frame);
    this.#layOut();
    this.#resizing.observe(this.#host);
    return () => {
      if (this.#frame.parentElement !== parent) return;
      this.#turn++;
      this.#resizing.disconnect();
      this.#editor.setModel(null);
      this.#release();
      this.prepare(undefined);
      this.#frame.remove();
    };
  }

  /** Compares texts that are likely to be shown next, so that they paint in the same frame as the rest of the pane. */
  prepare(texts: Texts | undefined): void {
    if (this.#prepared) dispose(this.#prepared.viewModel);
    const isShort = texts && texts.before.length + texts.after.length <= MOST_TO_PREPARE;
    this.#prepared = isShort ? { ...texts, viewModel: this.#compare(texts) } : undefined;
  }

  /** Resolves to false if a later drawing overtook this one. */
  async show({ before, after, marks, split, keepsScroll }: Drawing): Promise<boolean> {
    const turn = ++this.#turn;
    const viewModel = this.#takePrepared({ before, after }) ?? this.#compare({ before, after });
    decorate(viewModel.model.original, 'before', marks);
    decorate(viewModel.model.modified, 'after', marks);
    await viewModel.waitForDiff();
    if (turn !== this.#turn) {
      dispose(viewModel);
      return false;
    }
    const scrollTop = this.#pane('after').getScrollTop();
    if (split !== this.#split) this.#arrange(split);
    this.#editor.setModel(viewModel);
    this.#release();
    this.#shown = { viewModel, marks };
    this.#fit();
    if (keepsScroll) this.#pane('after').setScrollTop(scrollTop);
    else this.#scrollToFirstChange();
    return true;
  }

  #compare({ before, after }: Texts): editor.IDiffEditorViewModel {
    const model = { original: editor.createModel(before, LANGUAGE), modified: editor.createModel(after, LANGUAGE) };
    return this.#editor.createViewModel(model);
  }

  #takePrepared({ before, after }: Texts): editor.IDiffEditorViewModel | undefined {
    const prepared = this.#prepared;
    if (prepared?.before !== before || prepared.after !== after) return undefined;
    this.#prepared = undefined;
    return prepared.viewModel;
  }

  #pane(side: Side): editor.ICodeEditor {
    return side === 'before' ? this.#editor.getOriginalEditor() : this.#editor.getModifiedEditor();
  }

  #arrange(split: boolean): void {
    this.#split = split;
    // Compact mode drops the unified layout's empty margin, and would override a split one.
    this.#editor.updateOptions({ ...LABELS, renderSideBySide: split, compactMode: !split });
    // The unified layout switches the old side's wrapping off, and Monaco never switches it on again.
    this.#pane('before').updateOptions({ glyphMargin: false, wordWrapOverride2: split ? 'inherit' : 'off' });
  }

  #release(): void {
    if (this.#shown) dispose(this.#shown.viewModel);
    this.#shown = undefined;
  }

  #fit(): void {
    const height = this.#pane('after').getContentHeight();
    this.#frame.style.maxHeight = `${height}px`;
    if (this.#frame.classList.toggle('whole', isDrawnWhole(height)))
      this.#host.style.setProperty('--text-height', `${height}px`);
  }

  #layOut(): void {
    this.#editor.layout({ width: this.#host.clientWidth, height: this.#host.clientHeight });
  }

  #scrollToFirstChange(): void {
    const [first] = this.#editor.getLineChanges() ?? [];
    if (!first) return;
    const position = {
      lineNumber: Math.max(1, first.modifiedStartLineNumber),
      column: first.charChanges?.[0]?.modifiedStartColumn ?? 1,
    };
    this.#pane('after').revealPositionInCenterIfOutsideViewport(position, editor.ScrollType.Immediate);
  }

  #activate(side: Side, line: number | undefined, accepts: (mark: Mark) => boolean): void {
    const onLine = this.#shown?.marks.filter((mark) => mark.side === side && mark.line === line);
    onLine?.find((mark) => mark.activate && accepts(mark))?.activate?.();
  }

  #onTap({ x, y, target }: PointerEvent): void {
    const onLabel = target instanceof Element && target.classList.contains('hint');
    const side = SIDES.find((each) =>
      this.#pane(each)
        .getDomNode()
        ?.contains(target as Node),
    );
    const line = side && this.#pane(side).getTargetAtClientPoint(x, y)?.position?.lineNumber;
    if (side) this.#activate(side, line, (mark) => onLabel || !mark.label);
  }

  #onKey(event: KeyboardEvent): void {
    const side = SIDES.find((each) => this.#pane(each).hasTextFocus());
    if (side && event.key === 'Enter') this.#activate(side, this.#pane(side).getPosition()?.lineNumber, () => true);
  }
}

/** Monaco's first editor adds empty alerts to the body. They stay live regions, so that the page's only alerts are failures. */
function demoteAlerts(): void {
  for (const region of document.querySelectorAll('.monaco-alert')) {
    region.removeAttribute('role');
    region.setAttribute('aria-live', 'assertive');
  }
}

function decorate(model: editor.ITextModel, side: Side, marks: Mark[]): void {
  const decorations = marks
    .filter((mark) => mark.side === side)
    .map(({ line, label, lineClassName }) => ({
      range: new Range(line, 1, line, model.getLineMaxColumn(line)),
      options: {
        isWholeLine: lineClassName !== undefined,
        className: lineClassName,
        inlineClassName: lineClassName && `${lineClassName}-text`,
        after: label && {
          // It may wrap as a whole, or after its colon.
          content: `\u2007${label.text.replace(/(?<!:) /g, '\u00a0')}`,
          inlineClassName: `hint ${label.className}`,
          cursorStops: editor.InjectedTextCursorStops.None,
        },
      },
    }));
  model.deltaDecorations([], decorations);
}

function dispose(viewModel: editor.IDiffEditorViewModel): void {
  viewModel.dispose();
  viewModel.model.original.dispose();
  viewModel.model.modified.dispose();
}
