// How CUDA looks, in the editor, in a comparison and in a lesson's text. The colours are in styles/code.css.
import {cpp, cppLanguage} from "@codemirror/lang-cpp";
import {syntaxHighlighting, syntaxTree} from "@codemirror/language";
import {unifiedMergeView} from "@codemirror/merge";
import {EditorState, type Extension} from "@codemirror/state";
import {Decoration, EditorView, lineNumbers, MatchDecorator, ViewPlugin, type ViewUpdate} from "@codemirror/view";
import {classHighlighter, highlightCode} from "@lezer/highlight";

import {element, fill} from "./dom";
import {words} from "./words";

const cudaWords = new MatchDecorator({
    regexp: /\b(?:__[a-z]\w*|(?:thread|block)Idx|(?:block|grid)Dim|warpSize|(?:cuda|atomic)[A-Z]\w*)\b|<<<|>>>/g,
    decoration: (_match, view, position) =>
        /Comment|String/.test(syntaxTree(view.state).resolveInner(position, 1).name)
            ? null : Decoration.mark({class: "tok-cuda"}),
});

const cudaMarks = ViewPlugin.define((view) => ({
    marks: cudaWords.createDeco(view),
    update(update: ViewUpdate) {
        if (update.docChanged || update.viewportChanged) this.marks = cudaWords.createDeco(update.view);
    },
}), {decorations: (plugin) => plugin.marks});

export const cuda: Extension = [
    cpp(), syntaxHighlighting(classHighlighter), cudaMarks, lineNumbers(), EditorView.lineWrapping,
    EditorState.phrases.of(words.editorPhrases),
];

/** Shows `after`, and what has changed since `before`. The view ends with the signal. */
export function comparison(before: string, after: string, signal: AbortSignal, isFolded: boolean = true): HTMLElement {
    const collapseUnchanged = isFolded ? {margin: 3, minSize: 4} : undefined;
    const view = new EditorView({
        doc: after,
        extensions: [cuda, EditorState.readOnly.of(true),
            unifiedMergeView({original: before, mergeControls: false, gutter: false, collapseUnchanged})],
    });
    signal.addEventListener("abort", () => view.destroy());
    return element("div", {class: "comparison"}, view.dom);
}

export function highlightBlocks(page: HTMLElement): void {
    for (const block of page.querySelectorAll("code.language-cpp, code.language-cuda")) {
        const text = block.textContent;
        const pieces: (Node | string)[] = [];
        highlightCode(text, cppLanguage.parser.parse(text), classHighlighter,
            (piece, classes) => pieces.push(classes ? element("span", {class: classes}, piece) : piece),
            () => pieces.push("\n"));
        fill(block, ...pieces);
    }
}
