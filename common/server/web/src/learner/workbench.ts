// A lesson or the playground: the editor, what there is to read, and what came of running it.
import {change, repeat} from "../api";
import {attempt, button, type Child, confirmed, element, fill, toast} from "../dom";
import {traceViewer} from "../trace/viewer";
import {words} from "../words";
import {Editor} from "./editor";
import {Job, type JobRequest} from "./jobs";
import {Reading, type ReadingHost} from "./reading";
import {detailsOf, faultsOf, type GoTo, outputOf, summaryOf, verdictOf} from "./results";
import {saveBanner} from "./save_banner";
import type {SyncedFile} from "./synced_file";
import {Tabs} from "./tabs";
import {
    type Action, type Lesson, type LessonEntry, lessonLink, lessonPath, playground, type Result, type StoredFile,
} from "./types";

export interface Setting {
    /** Null in the playground. */
    lesson: Lesson | null;
    entry?: LessonEntry;
    next?: LessonEntry;
    program: SyncedFile;
    diagnosis: SyncedFile | null;
    isInClass: boolean;
    signal: AbortSignal;
    onVerdict(): void;
}

export class Workbench implements ReadingHost {
    readonly root = element("main", {class: "workbench"});
    readonly signal: AbortSignal;
    private readonly id: string;
    private readonly fileName: string;
    private readonly editor: Editor;
    private readonly reading: Reading | null;
    private readonly tabs = new Tabs<Action>("results", (name) => {
        this.root.dataset.front = "results";
        if (name !== "trace") this.editor.spotlight([]);
    });
    private readonly panels: Partial<Record<Action, HTMLElement>> = {};
    private readonly status = element("div", {class: "status", role: "status"});
    private readonly stopButton = button(words.stop, () => this.stop(), {hidden: true});
    private job: Job | null = null;
    /** The text that the status line is about. */
    private judged: string | null = null;

    constructor(private readonly setting: Setting) {
        const {lesson, program, signal} = setting;
        this.signal = signal;
        this.id = lesson?.id ?? playground;
        this.fileName = lesson?.file ?? "playground.cu";
        this.editor = new Editor(this.fileName, program, signal);
        this.reading = lesson && new Reading(lesson, setting.diagnosis, this);
        this.addPanels();
        this.root.classList.toggle("alone", lesson === null);
        this.root.dataset.front = lesson ? "reading" : "results";
        fill(this.root, this.reading?.tabs.list, this.reading?.tabs.panels,
            element("section", {class: "source-pane", "aria-label": this.fileName},
                this.toolbar(), saveBanner(program, signal), this.editor.view.dom,
                element("footer", {}, this.status, this.stopButton)),
            this.tabs.list, this.tabs.panels);

        addEventListener("keydown", (event) => this.onKey(event), {signal});
        signal.addEventListener("abort", () => {
            this.job?.abandon();
            if (this.job !== null && this.job.request.action !== "check") void this.job.stop();
        });
        void repeat(setting.isInClass ? 10_000 : 1000, () => this.noticeOtherEditor(), signal);
        if (lesson) attempt(() => this.perform({action: "check"}, false));
    }

    isDone(): boolean {
        return this.setting.entry?.done ?? false;
    }

    check(): Promise<void> {
        return this.perform({action: this.setting.lesson ? "check" : "run"});
    }

    run(): Promise<void> {
        return this.perform({action: "run"});
    }

    bringReadingForward(): void {
        this.root.dataset.front = "reading";
    }

    private addPanels(): void {
        const prompt = (text: string, label: string, action: Action): Child[] =>
            [element("p", {class: "quiet"}, text), button(label, () => this.perform({action}))];
        if (this.setting.lesson) this.panels.check = this.tabs.add("check", words.result);
        fill(this.panels.run = this.tabs.add("run", words.output),
            ...prompt(this.setting.lesson ? words.runPrompt : words.playgroundText, words.run, "run"));
        fill(this.panels.trace = this.tabs.add("trace", words.stepThrough),
            ...prompt(words.tracePrompt, words.stepThrough, "trace"));
    }

    private toolbar(): HTMLElement {
        const {program, lesson} = this.setting;
        const saved = element("span", {class: "save-state"});
        const update = (): void => {
            saved.textContent = {saved: words.saved, saving: words.saving}[program.state as string] ?? words.notSaved;
            const isStale = this.job === null && this.judged !== null && this.judged !== program.text;
            if (isStale) this.say("idle", `${words.edited} · Ctrl+S`);
        };
        program.addEventListener("state", update, {signal: this.signal});
        update();
        const action = (label: string, name: Action, title: string, isMain: boolean): HTMLElement =>
            button(label, () => this.perform({action: name}), {title, class: isMain ? "primary" : undefined});
        return element("div", {class: "toolbar"}, element("code", {}, this.fileName), saved,
            lesson && action(words.check, "check", "Ctrl+S", true),
            action(words.run, "run", "Ctrl+Enter", lesson === null),
            action(words.stepThrough, "trace", "Ctrl+Shift+Enter", false),
            button(words.reset, () => this.reset(), {class: "plain"}));
    }

    private onKey(event: KeyboardEvent): void {
        if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
        if (event.key.toLowerCase() === "s") {
            if (!event.repeat) attempt(() => this.check());
        } else if (event.key === "Enter") {
            if (!event.repeat) attempt(() => this.perform({action: event.shiftKey ? "trace" : "run"}));
        } else {
            return;
        }
        event.preventDefault();
    }

    private async noticeOtherEditor(): Promise<void> {
        await this.setting.diagnosis?.refresh();
        if (!await this.setting.program.refresh()) return;
        toast(words.changedElsewhere);
        if (this.setting.lesson) attempt(() => this.perform({action: "check"}, false));
    }

    private async reset(): Promise<void> {
        if (!await confirmed(words.resetQuestion, words.resetText, words.reset)) return;
        // The copy that is kept should have the last keystroke.
        await this.setting.program.flush();
        await this.stop();
        const original = await change<StoredFile>("POST", lessonPath(this.id, "reset"));
        this.setting.program.take(original);
        if (original.copy) toast(words.keptAs(original.copy));
        if (this.setting.lesson) await this.perform({action: "check"}, false);
    }

    private say(tone: "idle" | "busy" | "good" | "bad", ...content: Child[]): void {
        const text = content.map((child) => child instanceof Node ? child.textContent : child || "").join("");
        // A screen reader repeats whatever is put here.
        if (this.status.dataset.tone !== tone || this.status.textContent !== text) fill(this.status, ...content);
        this.status.dataset.tone = tone;
        this.stopButton.hidden = tone !== "busy";
        this.tabs.panels.ariaBusy = String(tone === "busy");
    }

    private async stop(): Promise<void> {
        const job = this.job;
        if (job === null) return;
        this.job = null;
        this.say("idle", words.stopped);
        await job.stop();
    }

    private async perform(request: JobRequest, isAskedFor: boolean = true): Promise<void> {
        const {program} = this.setting;
        // A check goes on behind a run, so that its pass counts. Nothing else is worth waiting for.
        if (this.job?.request.action === "check") this.job.abandon();
        else void this.job?.stop();
        const job = this.job = new Job(this.id, request);
        this.say("busy", words.working);
        try {
            await program.flush();
            if (program.state !== "saved") throw new Error(words.notSaved);
            const text = program.text;
            const result = await job.result((state) => this.say("busy", state));
            if (this.job !== job || this.signal.aborted) return;
            this.job = null;
            if (result === null) return this.say("idle", words.stopped);
            this.judged = text;
            this.present(request.action, result, text);
            if (isAskedFor) this.tabs.show(request.action);
        } catch (error) {
            if (this.job !== job) return;
            this.job = null;
            this.say("bad", error instanceof Error ? error.message : String(error));
        }
    }

    private present(action: Action, result: Result, text: string): void {
        const panel = this.panels[action];
        if (panel === undefined) return;
        const goTo: GoTo = (file, line) => file === this.fileName && this.editor.goTo(line);
        const isCurrent = text === this.setting.program.text;
        // The lines of another text would be the wrong ones.
        this.editor.showFaults(isCurrent ? result.faults : []);
        const summary = summaryOf(result);
        if (action === "check") {
            fill(panel, this.verdict(result), ...detailsOf(result, goTo));
            if (this.setting.entry) this.setting.entry.done = result.passed;
            this.setting.onVerdict();
        } else if (this.panels.run) {
            fill(this.panels.run, ...outputOf(result), ...detailsOf(result, goTo));
        }
        if (action === "trace" && !result.trace?.launches.length) {
            fill(panel, element("p", {class: "quiet"}, words.noLaunch), ...faultsOf(result, goTo));
        } else if (result.trace) {
            fill(panel, traceViewer(result.trace, {
                file: this.fileName,
                lines: text.split("\n"),
                spotlight: (lines) => this.editor.spotlight(text === this.setting.program.text ? lines : []),
                retrace: (launch, block) => this.perform({action, launch, block}),
            }));
        }
        panel.scrollTop = 0;
        if (!isCurrent) return this.say("idle", `${words.edited} · Ctrl+S`);
        this.say(result.passed ? "good" : "bad", action === "check" && element("b", {}, verdictOf(result)),
            button(summary, () => this.tabs.show(action === "check" ? "check" : "run"), {class: "link"}));
    }

    private verdict(result: Result): HTMLElement {
        const {lesson, next} = this.setting;
        return element("div", {class: `verdict ${result.passed ? "good" : "bad"}`},
            element("h2", {}, verdictOf(result)), element("p", {}, summaryOf(result)),
            result.passed && element("div", {class: "actions"},
                element("a", {class: "button primary", href: next ? lessonLink(next.id) : "#"},
                    next ? words.nextLesson : words.course),
                lesson?.has_solution && button(words.whyItBroke, () => this.reading?.tabs.show("solution"))));
    }
}
