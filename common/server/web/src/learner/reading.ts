// The lesson's text, its primer, its hints and its solution.
import {change, get} from "../api";
import {comparison} from "../code";
import {button, element, fill, refill} from "../dom";
import {words} from "../words";
import {prose, type ProseActions} from "./prose";
import {saveBanner} from "./save_banner";
import type {SyncedFile} from "./synced_file";
import {Tabs} from "./tabs";
import {type Lesson, lessonPath} from "./types";

export interface ReadingHost {
    readonly signal: AbortSignal;
    isDone(): boolean;
    check(): unknown;
    run(): unknown;
    bringReadingForward(): void;
}

export class Reading {
    readonly tabs = new Tabs<"lesson" | "primer" | "hints" | "solution">("reading", (name) => {
        this.host.bringReadingForward();
        if (name === "solution" && this.host.isDone()) return this.showSolution();
    });
    private readonly hints: HTMLElement;
    private readonly solution: HTMLElement | null;

    constructor(private readonly lesson: Lesson, diagnosis: SyncedFile | null, private readonly host: ReadingHost) {
        const actions: ProseActions = {
            check: {label: words.check, act: () => host.check()},
            run: {label: words.run, act: () => host.run()},
            hint: {label: words.hints, act: () => this.tabs.show("hints")},
            primer: {label: words.primer, act: () => this.tabs.show("primer")},
        };
        if (lesson.has_solution) actions.solution = {label: words.solution, act: () => this.tabs.show("solution")};
        fill(this.tabs.add("lesson", words.lesson), prose(lesson.text, actions), diagnosis && this.form(diagnosis));
        if (lesson.primer) fill(this.tabs.add("primer", words.primer), prose(lesson.primer, {run: actions.run}));
        this.hints = this.tabs.add("hints", words.hints);
        this.showHints(lesson.hints);
        this.solution = lesson.has_solution ? this.tabs.add("solution", words.solution) : null;
        this.solution?.append(element("p", {}, words.spoiler), button(words.showSolution, () => this.showSolution()));
    }

    private form(file: SyncedFile): HTMLElement {
        const {signal} = this.host;
        const field = element("textarea", {rows: "6", placeholder: words.diagnosisPrompt}, file.text);
        field.addEventListener("input", () => file.edit(field.value));
        file.addEventListener("replaced", () => field.value = file.text, {signal});
        return element("div", {}, element("label", {class: "field"}, element("b", {}, words.diagnosis), field),
            saveBanner(file, signal));
    }

    private showHints(seen: string[]): void {
        const all = this.lesson.hint_count;
        const next = async (): Promise<void> => {
            this.showHints(await change<string[]>("POST", lessonPath(this.lesson.id, "hint")));
        };
        refill(this.hints,
            ...seen.map((hint, index) =>
                element("div", {class: "card hint"}, element("h3", {}, words.hintTitle(index + 1, all)), prose(hint))),
            seen.length < all
                ? button(words.showHint(seen.length + 1, all), next, {"data-key": "next"})
                : element("p", {class: "quiet", tabindex: "-1", "data-key": "next"},
                    all === 0 ? words.noHints : words.lastHint));
    }

    private async showSolution(): Promise<void> {
        if (this.solution === null || this.solution.querySelector(".comparison")) return;
        const {original, solution, text} =
            await get<Record<"original" | "solution" | "text", string>>(lessonPath(this.lesson.id, "solution"));
        const page = prose(text);
        page.insertBefore(comparison(original, solution, this.host.signal), page.querySelector("h1 + *"));
        fill(this.solution, page);
    }
}
