// One array in one step, as rows of cells.
import {button, element} from "../dom";
import {words} from "../words";
import {type Cells, elementCount, elementName, stateOf, threadsOf, type TracedArray} from "./model";

const usualColumns = 16;
const widestRow = 40;
const rowsAtOnce = 34;

export interface ArrayView {
    array: TracedArray;
    /** Of this step, and of the lines that are in view. */
    cells: Cells;
    /** The elements that any step touches. Drawing their rows keeps the picture still from step to step. */
    everTouched: Iterable<number>;
    thread: number | null;
    selected: number | null;
    onSelect(index: number): void;
}

function rowsOf(indices: Iterable<number>, columns: number): number[] {
    return [...new Set([...indices].map((index) => Math.floor(index / columns)))].sort((left, right) => left - right);
}

function cell(view: ArrayView, index: number): HTMLElement {
    const accesses = view.cells.get(index) ?? [];
    const threads = threadsOf(accesses);
    const isOutside = index < 0 || index >= elementCount(view.array);
    if (isOutside && accesses.length === 0) return element("span");
    const state = isOutside ? "outside" : accesses.length > 0 ? stateOf(accesses) : "";
    const isDimmed = view.thread !== null && !threads.includes(view.thread);
    return element("span", {
        class: `cell ${state}${isDimmed ? " dimmed" : ""}${index === view.selected ? " selected" : ""}`,
        title: elementName(view.array, index) + (state && `: ${words.cellStates[state]}`),
        "data-index": String(index),
    }, threads.length > 1 ? `×${threads.length}` : threads.join());
}

export function arrayPicture(view: ArrayView, key: string): HTMLElement {
    const {array} = view;
    const columns = array.row_elements > 1 && array.row_elements <= widestRow ? array.row_elements : usualColumns;
    const steadyRows = rowsOf(view.everTouched, columns);
    // A large array that this step leaves alone would push the others off the screen.
    const isSteady = steadyRows.length <= (view.cells.size > 0 ? rowsAtOnce : 2);
    const rows = isSteady ? steadyRows : rowsOf(view.cells.keys(), columns);
    const grid = element("div", {class: "cells", tabindex: "0", role: "application", "aria-label": array.name,
        "data-key": key});
    grid.style.setProperty("--columns", String(columns));
    grid.classList.toggle("dense", columns > 20);
    grid.hidden = rows.length === 0;
    const ruler = (column: number): string => column < elementCount(array) ? String(column) : "";
    grid.append(element("span"),
        ...Array.from({length: columns}, (_, column) => element("span", {class: "column"}, ruler(column))));

    let drawn = 0;
    const more = button("", () => drawRows(), {class: "link"});
    const drawRows = (): void => {
        for (const row of rows.slice(drawn, drawn + rowsAtOnce)) {
            if (drawn > 0 && rows[drawn - 1] !== row - 1) grid.append(element("span", {class: "gap"}, "⋮"));
            grid.append(element("small", {}, `[${columns === array.row_elements ? row : row * columns}]`),
                ...Array.from({length: columns}, (_, column) => cell(view, row * columns + column)));
            ++drawn;
        }
        more.textContent = words.moreRows(rows.length - drawn);
        more.hidden = drawn === rows.length;
    };
    drawRows();

    const choose = (chosen: Element | null): void => {
        if (!(chosen instanceof HTMLElement)) return;
        view.selected = Number(chosen.dataset.index);
        view.onSelect(view.selected);
        chosen.classList.add("selected");
        chosen.scrollIntoView({block: "nearest", inline: "nearest"});
    };
    const at = (index: number): Element | null => grid.querySelector(`[data-index="${index}"]`);
    grid.addEventListener("click", (event) => choose((event.target as Element).closest(".cell")));
    grid.addEventListener("keydown", (event) => {
        const step = {ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns}[event.key];
        if (step === undefined || event.altKey) return;
        event.preventDefault();
        if (view.selected === null || at(view.selected) === null) return choose(grid.querySelector(".cell"));
        // Where rows were left out, the next one that is drawn.
        const row = Math.floor(view.selected / columns);
        const nextRow = rows[rows.indexOf(row) + Math.sign(step)] ?? row;
        choose(at(view.selected + step) ?? at(view.selected + (nextRow - row) * columns));
    });

    return element("section", {class: "array"},
        element("h3", {}, element("code", {}, array.name),
            element("span", {class: array.shared ? "tag shared" : "tag"}, array.shared ? words.shared : words.global),
            element("small", {}, words.elements(elementCount(array)))),
        grid, more);
}
