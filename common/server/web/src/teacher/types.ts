// What the server sends to the teacher's page. Times are seconds since 1970.

export interface Standing {
    done: boolean;
    attempts: number;
    hints: number;
    kind: string;
    message: string;
}

export interface Student {
    id: string;
    name: string;
    current: string;
    is_here: boolean;
    is_stuck: boolean;
    is_late: boolean;
    progress_at: number | null;
    /** Attempts since then. */
    failures: number;
    help_at: number | null;
    help_note: string;
    handed_in_at: number | null;
    extra_minutes: number;
    /** Only those that the student has opened. */
    lessons: Partial<Record<string, Standing>>;
}

export interface Board {
    title: string;
    now: number;
    due: number | null;
    waiting: number;
    lessons: {id: string; title: string}[];
    students: Student[];
    mistakes: {lesson: string; kind: string; message: string; students: number; still: number}[];
}

export interface Version {
    number: number;
    at: number;
    reason: string;
    kind: string;
    message: string;
}

export interface Work {
    original: string;
    text: string;
    diagnosis: string;
    versions: Version[];
}

export type Grading =
    | {state: "idle"}
    | {state: "running"; done: number; all: number}
    | {state: "failed"; message: string}
    | {state: "done"; students: number; to_review: number; warnings: string[]; table: string};

export function studentLink(student: Student, lesson: string = student.current): string {
    return `#${new URLSearchParams({student: student.id, lesson}).toString()}`;
}

export function nameOf(student: Student): string {
    return student.name || student.id;
}
