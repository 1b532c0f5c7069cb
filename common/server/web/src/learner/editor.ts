// CodeMirror, with findings at their lines.
import {closeBrackets, closeBracketsKeymap} from "@codemirror/autocomplete";
import {defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory} from "@codemirror/commands";
import {bracketMatching, indentOnInput, indentUnit} from "@codemirror/language";
import {type Diagnostic, lintGutter, lintKeymap, setDiagnostics} from "@codemirror/lint";
import {highlightSelectionMatches, searchKeymap} from "@codemirror/search";
import {type Range, StateEffect, type StateEffectType, StateField, type Text} from "@codemirror/state";
import {
    Decoration, type DecorationSet, EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, WidgetType,
} from "@codemirror/view";

import {cuda} from "../code";
import {element, withCode} from "../dom";
import {words} from "../words";
import type {SyncedFile} from "./synced_file";
import type {Fault, Mark} from "./types";

type Severity = Diagnostic["severity"];

/** Decorations that follow their lines through edits, until the effect brings others. */
function layer(replace: StateEffectType<Range<Decoration>[]>): StateField<DecorationSet> {
    return StateField.define({
        create: () => Decoration.none,
        update(marks, transaction) {
            const fresh = transaction.effects.find((effect) => effect.is(replace));
            return fresh ? Decoration.set(fresh.value, true) : marks.map(transaction.changes);
        },
        provide: (field) => EditorView.decorations.from(field),
    });
}

const setFaults = StateEffect.define<Range<Decoration>[]>();
const setSpotlight = StateEffect.define<Range<Decoration>[]>();

class Remark extends WidgetType {
    constructor(private readonly message: string, private readonly severity: Severity) {
        super();
    }

    toDOM(): HTMLElement {
        return element("div", {class: `remark ${this.severity}`}, ...withCode(this.message));
    }
}

function diagnosticOf(text: Text, mark: Mark, severity: Severity): Diagnostic[] {
    if (mark.line < 1 || mark.line > text.lines) return [];
    const line = text.line(mark.line);
    return [{from: line.to - line.text.trimStart().length, to: line.to, severity, message: mark.message}];
}

export class Editor {
    readonly view: EditorView;

    constructor(name: string, file: SyncedFile, signal: AbortSignal) {
        // The page itself has a use for Mod-Enter.
        const editing = defaultKeymap.filter((binding) => binding.key !== "Mod-Enter");
        this.view = new EditorView({
            doc: file.text,
            extensions: [
                lintGutter(), cuda, history(), indentOnInput(), indentUnit.of("    "), bracketMatching(),
                closeBrackets(), highlightActiveLineGutter(), highlightSpecialChars(), highlightSelectionMatches(),
                layer(setFaults), layer(setSpotlight),
                keymap.of([...closeBracketsKeymap, ...editing, ...searchKeymap, ...historyKeymap, ...lintKeymap,
                    indentWithTab]),
                EditorView.contentAttributes.of({"aria-label": words.editor(name)}),
                EditorView.updateListener.of((update) => {
                    const text = update.docChanged ? update.state.doc.toString() : file.text;
                    if (text !== file.text) file.edit(text);
                }),
            ],
        });
        file.addEventListener("replaced", () => {
            const {doc, selection} = this.view.state;
            this.showFaults([]);
            this.view.dispatch({
                changes: {from: 0, to: doc.length, insert: file.text},
                selection: {anchor: Math.min(selection.main.head, file.text.length)},
                annotations: isolateHistory.of("full"),
            });
        }, {signal});
        signal.addEventListener("abort", () => this.view.destroy());
    }

    showFaults(faults: Fault[]): void {
        const text = this.view.state.doc;
        const diagnostics = faults.flatMap((fault) => [
            ...diagnosticOf(text, fault, fault.is_error ? "error" : "warning"),
            ...fault.related.filter((other) => other.line !== fault.line)
                .flatMap((other) => diagnosticOf(text, other, "info")),
        ]);
        const remarked = new Set<number>();
        const marks = diagnostics.flatMap(({to, severity, message}) => {
            if (remarked.has(to) && severity === "info") return [];
            remarked.add(to);
            return [
                Decoration.line({class: `fault ${severity}`}).range(text.lineAt(to).from),
                Decoration.widget({widget: new Remark(message, severity), block: true, side: 1}).range(to),
            ];
        });
        this.view.dispatch(setDiagnostics(this.view.state, diagnostics), {effects: setFaults.of(marks)});
        // Someone who has begun to read or to type is left where they are.
        const isUntouched = this.view.state.selection.main.head === 0 && this.view.scrollDOM.scrollTop === 0;
        const [first] = diagnostics;
        if (first && isUntouched && !this.view.hasFocus) {
            this.view.dispatch({effects: EditorView.scrollIntoView(first.from, {yMargin: 160})});
        }
    }

    /** Lights up lines, and brings the first into view. */
    spotlight(lines: number[]): void {
        const text = this.view.state.doc;
        const starts = lines.filter((line) => line >= 1 && line <= text.lines).map((line) => text.line(line).from);
        const marks = starts.map((start) => Decoration.line({class: "spotlight"}).range(start));
        const scroll = starts.slice(0, 1).map((start) => EditorView.scrollIntoView(start, {yMargin: 80}));
        this.view.dispatch({effects: [setSpotlight.of(marks), ...scroll]});
    }

    goTo(line: number): void {
        const {to} = this.view.state.doc.line(Math.min(line, this.view.state.doc.lines));
        this.view.dispatch({selection: {anchor: to}, effects: EditorView.scrollIntoView(to, {y: "center"})});
        this.view.focus();
    }
}
