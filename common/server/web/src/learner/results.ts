// Shows a check's or a run's result. The findings' words and pictures come from the server as they are.
import {type Child, element, serverHtml} from "../dom";
import {words} from "../words";
import {linkCommands} from "./prose";
import type {Result} from "./types";

/** In figures.js, which the pages of `--html` use too. */
declare function enlivenFigures(root: ParentNode): void;

export function summaryOf(result: Result): string {
    const errors = result.faults.filter((fault) => fault.is_error).length;
    const tests = words.testsPassed(result.tests.filter((test) => test.passed).length, result.tests.length);
    if (result.outcome !== "exited") return words.outcomes[result.outcome] ?? result.outcome;
    const found = words.comma + words.errorsFound(errors);
    if (result.output !== undefined) return words.exitStatus(result.exit_code) + found;
    // Beside a failure, "no errors found" would read as a contradiction.
    return errors === 0 && !result.passed ? tests : tests + found;
}

export function verdictOf(result: Result): string {
    if (result.outcome === "unsupported") return words.notJudged;
    return result.passed ? words.passed : words.notYet;
}

export type GoTo = (file: string, line: number) => void;

/** A drawing may be wider than its panel, with the fault at its far end. It has no width until its tab is shown. */
function centreOnSelection(drawing: Element): void {
    const observer = new ResizeObserver(() => {
        const frame = drawing.getBoundingClientRect();
        const cell = drawing.querySelector(".selected")?.getBoundingClientRect();
        if (frame.width === 0) return;
        if (cell && cell.right > frame.right) drawing.scrollLeft += cell.left - frame.left - frame.width / 2;
        observer.disconnect();
    });
    observer.observe(drawing);
}

/** Makes each quoted source line a way to that line in the editor. */
function fragment(html: string, goTo: GoTo): HTMLElement {
    const shown = serverHtml(html, "report");
    enlivenFigures(shown);
    linkCommands(shown, {});
    shown.querySelectorAll(".drawing").forEach(centreOnSelection);
    for (const quoted of shown.querySelectorAll<HTMLElement>("pre.source")) {
        Object.assign(quoted, {tabIndex: 0, title: words.goToLine, role: "link"});
    }
    const follow = (event: Event): void => {
        const place = (event.target as Element).closest("pre.source")?.firstElementChild?.textContent ?? "";
        const [, file, line] = /^(.*):(\d+)$/.exec(place) ?? [];
        if (file === undefined) return;
        event.preventDefault();
        goTo(file, Number(line));
    };
    shown.addEventListener("click", follow);
    shown.addEventListener("keydown", (event) => event.key === "Enter" && follow(event));
    return shown;
}

export function faultsOf(result: Result, goTo: GoTo): HTMLElement[] {
    return result.faults.map((fault) => fragment(fault.html, goTo));
}

function section(title: string, isOpen: boolean, ...content: Child[]): HTMLElement {
    return element("details", {class: "section", open: isOpen}, element("summary", {}, title), ...content);
}

export function detailsOf(result: Result, goTo: GoTo): Child[] {
    // With no finding to look at, the pictures are the best clue.
    const isPuzzling = !result.passed && result.faults.length === 0;
    return [
        ...faultsOf(result, goTo),
        result.tests.length > 0 &&
            section(words.tests, true, ...result.tests.map((test) => serverHtml(test.html, "report test"))),
        result.counters &&
            section(words.counters, false, element("pre", {class: "table", tabindex: "0"}, result.counters)),
        result.pictures && section(words.pictures, isPuzzling, fragment(result.pictures, goTo)),
    ];
}

export function outputOf(result: Result): Child[] {
    if (result.outcome === "compile-error") return [];
    return [
        result.output && element("pre", {class: "console", tabindex: "0"}, result.output),
        result.errors && element("pre", {class: "console errors", tabindex: "0"}, result.errors),
        !result.output && !result.errors && element("p", {class: "quiet"}, words.noOutput),
        result.output_is_cut && element("p", {class: "quiet"}, words.outputIsCut),
    ];
}
