// Steps through one block of one launch, barrier by barrier.
import {attempt, button, type Child, element, fill, refill, select} from "../dom";
import {words} from "../words";
import {arrayPicture} from "./array_picture";
import {
    type Access, cellsOf, type Dimensions, elementName, numbered, type PackedTrace, type Place, type Trace, unpacked,
} from "./model";

const accessesListed = 6;

export interface TraceHost {
    file: string;
    lines: string[];
    spotlight(lines: number[]): void;
    retrace(launch: number, block: number): unknown;
}

const volume = ([x, y, z]: Dimensions): number => x * y * z;

function numberField(label: string, count: number, value: number | null, onChange: (value: number | null) => unknown,
                     placeholder?: string): HTMLElement {
    const field = element("input",
        {type: "number", min: "0", max: String(count - 1), value: value?.toString(), placeholder});
    field.addEventListener("change", () => {
        if (field.reportValidity()) attempt(() => onChange(field.value === "" ? null : field.valueAsNumber));
    });
    return element("label", {}, label, field);
}

class TraceViewer {
    readonly root = element("div", {class: "trace"});
    private readonly slider = element("input", {type: "range", min: "0", value: "0"});
    private readonly caption = element("p", {class: "caption", "aria-live": "polite"});
    private readonly body = element("div");
    private readonly story = element("div", {class: "story", role: "status"});
    private readonly blockShape: Dimensions;
    private readonly everTouched: number[][];
    private step = 0;
    private place: number | null = null;
    private thread: number | null = null;
    private selected: {array: number; index: number} | null = null;

    constructor(private readonly trace: Trace, private readonly host: TraceHost) {
        const {target, launches, barriers} = trace;
        const launch = launches[target.launch];
        this.blockShape = launch?.block ?? [1, 1, 1];
        this.everTouched = trace.arrays.map((_, array) => [...cellsOf(trace, array, trace.accesses).keys()]);
        this.slider.max = String(barriers.length);
        this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber));
        const names = launches.map(({name, grid, block}, index) =>
            `${index + 1}. ${name}<<<${volume(grid)}, ${volume(block)}>>>`);
        fill(this.root,
            element("div", {class: "choices"},
                element("label", {}, words.launch, select(names, target.launch, (index) => host.retrace(index, 0))),
                numberField(words.block, launch ? volume(launch.grid) : 1, target.block,
                    (block) => host.retrace(target.launch, block ?? 0)),
                numberField(words.thread, volume(this.blockShape), null, (thread) => {
                    this.thread = thread;
                    this.draw();
                }, words.everyThread)),
            element("div", {class: "stepper"},
                element("div", {},
                    button("‹", () => this.goTo(this.step - 1), {"aria-label": words.previousStep}), this.slider,
                    button("›", () => this.goTo(this.step + 1), {"aria-label": words.nextStep, class: "primary"})),
                this.caption),
            trace.is_cut && element("p", {class: "banner"}, words.traceIsCut(trace.accesses.length)),
            this.body, this.legend(), this.story);
        this.goTo(0);
    }

    private legend(): HTMLElement {
        const entries = Object.entries(words.cellStates).map(([state, meaning]) =>
            element("span", {}, element("span", {class: `cell ${state}`}), meaning));
        return element("p", {class: "legend"}, ...entries);
    }

    /** 0 for a place in another file. */
    private lineOf(place?: Place): number {
        return place?.file.split("/").at(-1) === this.host.file ? place.line : 0;
    }

    private quoted(index: number): Child[] {
        const place = this.trace.places[index];
        const text = this.host.lines[this.lineOf(place) - 1]?.trim() ?? place?.file;
        return [element("small", {}, words.line(place?.line ?? 0)), element("code", {}, text)];
    }

    private goTo(step: number): void {
        const {barriers} = this.trace;
        this.step = this.slider.valueAsNumber = Math.max(0, Math.min(step, barriers.length));
        this.place = null;
        const [from, to] = [barriers[this.step - 1], barriers[this.step]];
        const end = this.trace.is_cut ? "…" : words.kernelEnd;
        this.slider.ariaLabel = words.stepOf(this.step + 1, barriers.length + 1);
        fill(this.caption, element("b", {}, this.slider.ariaLabel), " ",
            words.stretch(from ? words.barrierAt(from.line) : words.kernelStart, to ? words.barrierAt(to.line) : end));
        this.draw();
    }

    private inStep(): Access[] {
        return this.trace.accesses.filter((access) => access.barriers === this.step);
    }

    private draw(): void {
        const inStep = this.inStep();
        const places = [...new Set(inStep.map((access) => access.place))]
            .sort((left, right) => this.lineOf(this.trace.places[left]) - this.lineOf(this.trace.places[right]));
        const inView = inStep.filter((access) => this.place === null || access.place === this.place);
        // Shared arrays first, since barriers are about them.
        const arrays = [...this.trace.arrays.entries()].sort(([, left], [, right]) => +right.shared - +left.shared);
        refill(this.body,
            inStep.length === 0 && element("p", {class: "quiet"}, words.nothingTouched),
            element("div", {class: "step-lines"}, ...places.map((place) => this.lineButton(place))),
            ...arrays.map(([number, array]) => arrayPicture({
                array,
                cells: cellsOf(this.trace, number, inView),
                everTouched: this.everTouched[number] ?? [],
                thread: this.thread,
                selected: this.selected?.array === number ? this.selected.index : null,
                onSelect: (index) => {
                    this.body.querySelector(".selected")?.classList.remove("selected");
                    this.selected = {array: number, index};
                    this.tellStory();
                },
            }, `array-${number}`)));
        this.tellStory();
        this.spotlight(inView);
    }

    private lineButton(place: number): HTMLElement {
        const toggle = (): void => {
            this.place = this.place === place ? null : place;
            this.draw();
        };
        return button(element("span", {}, ...this.quoted(place)), toggle,
            {"aria-pressed": String(this.place === place), "data-key": `place-${place}`});
    }

    private spotlight(accesses: Access[]): void {
        this.host.spotlight([...new Set(accesses.map((access) => this.lineOf(this.trace.places[access.place])))]);
    }

    private tellStory(): void {
        const array = this.selected && this.trace.arrays[this.selected.array];
        if (!this.selected || !array) return fill(this.story, element("p", {class: "quiet"}, words.cellLegend));
        const all = cellsOf(this.trace, this.selected.array, this.trace.accesses).get(this.selected.index) ?? [];
        const now = all.filter((access) => access.barriers === this.step);
        const before = all.findLast((access) => access.barriers < this.step && access.kind !== "read");
        const thread = (access: Access): string => numbered(access.thread, this.blockShape);
        // A crowd of readers must not hide the one writer.
        const listed = now.length <= accessesListed ? now
            : [...now].sort((left, right) => +(left.kind === "read") - +(right.kind === "read"));
        const entry = (text: string, access: Access): HTMLElement =>
            element("li", {}, element("span", {}, text), ...this.quoted(access.place));
        fill(this.story, element("h3", {}, element("code", {}, elementName(array, this.selected.index))),
            element("ul", {},
                before && entry(words.lastWritten(thread(before), before.barriers + 1), before),
                ...listed.slice(0, accessesListed).map((one) => entry(words.access(one.kind, thread(one)), one)),
                now.length > accessesListed && element("li", {}, words.andMore(now.length - accessesListed)),
                now.length === 0 && element("li", {}, words.untouched)));
        this.spotlight(now);
    }
}

export function traceViewer(trace: PackedTrace, host: TraceHost): HTMLElement {
    return new TraceViewer(unpacked(trace), host).root;
}
