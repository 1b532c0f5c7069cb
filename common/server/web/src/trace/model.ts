// A trace, sorted into steps and cells. A step is all that a block does from one barrier to the next.

export interface Place {
    file: string;
    line: number;
}

export type Dimensions = [number, number, number];

export interface TracedArray {
    name: string;
    shared: boolean;
    bytes: number;
    element_bytes: number;
    row_elements: number;
}

export interface Access {
    barriers: number;
    thread: number;
    kind: "read" | "write" | "atomic";
    array: number;
    offset: number;
    bytes: number;
    place: number;
}

/** common/report/include/clinic/report/trace.hpp describes the members. */
export interface Trace {
    target: {launch: number; block: number};
    launches: {name: string; line: number; grid: Dimensions; block: Dimensions}[];
    arrays: TracedArray[];
    places: Place[];
    barriers: Place[];
    accesses: Access[];
    is_cut: boolean;
}

export type PackedTrace = Omit<Trace, "accesses"> & {accesses: string};

export function unpacked(trace: PackedTrace): Trace {
    const kinds = ["read", "write", "atomic"] as const;
    const accesses = trace.accesses.split("\n").filter(Boolean).map((line): Access => {
        const [barriers = 0, thread = 0, kind = 0, array = 0, offset = 0, bytes = 0, place = 0] =
            line.split(" ").map(Number);
        return {barriers, thread, kind: kinds[kind] ?? "read", array, offset, bytes, place};
    });
    return {...trace, accesses};
}

export type CellState = "read" | "write" | "both" | "atomic" | "clash";
/** The accesses to each element that has any. */
export type Cells = Map<number, Access[]>;

/** A copy of a large structure would otherwise fill the picture. */
const mostElementsOfAnAccess = 64;

export function elementCount(array: TracedArray): number {
    return Math.floor(array.bytes / array.element_bytes);
}

export function cellsOf(trace: Trace, array: number, accesses: Access[]): Cells {
    const size = Math.max(1, trace.arrays[array]?.element_bytes ?? 1);
    const cells: Cells = new Map();
    for (const access of accesses) {
        if (access.array !== array) continue;
        const first = Math.floor(access.offset / size);
        const count = Math.min(Math.ceil((access.offset + access.bytes) / size) - first, mostElementsOfAnAccess);
        for (let step = 0; step < count; ++step) {
            const known = cells.get(first + step);
            if (known) known.push(access);
            else cells.set(first + step, [access]);
        }
    }
    return cells;
}

export function threadsOf(accesses: Access[]): number[] {
    return [...new Set(accesses.map((access) => access.thread))];
}

/** A clash is only a place to look: a warp's own synchronisation may order it. Races are the checker's to judge. */
export function stateOf(accesses: Access[]): CellState {
    const kinds = new Set(accesses.map((access) => access.kind));
    const [only] = kinds;
    if (kinds.size === 1 && only !== undefined && only !== "write") return only;
    if (threadsOf(accesses).length > 1) return "clash";
    return kinds.size === 1 ? "write" : "both";
}

/** "5" in one dimension, else "5 (1, 1)". */
export function numbered(index: number, [x, y, z]: Dimensions): string {
    if (y * z === 1) return String(index);
    const position = [index % x, Math.floor(index / x) % y, Math.floor(index / (x * y))];
    return `${index} (${position.slice(0, z === 1 ? 2 : 3).join(", ")})`;
}

export function elementName(array: TracedArray, index: number): string {
    const row = array.row_elements;
    if (row === 0 || index < 0) return `${array.name}[${index}]`;
    return `${array.name}[${Math.floor(index / row)}][${index % row}]`;
}
