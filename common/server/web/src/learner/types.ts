// What the server sends to a learner's page.
import type {PackedTrace} from "../trace/model";

export const playground = ".playground";

export interface LessonEntry {
    id: string;
    title: string;
    is_problem: boolean;
    done: boolean;
}

export interface ClassSituation {
    title: string;
    name: string;
    now: number;
    due: number | null;
    can_hand_in: boolean;
    handed_in_at: number | null;
    has_changed_since: boolean;
    has_asked_for_help: boolean;
}

export interface Situation {
    id: string;
    language: string;
    folder?: string;
    class?: ClassSituation;
}

export interface Course {
    chapters: {title: string; lessons: LessonEntry[]}[];
    current: string;
    situation: Situation;
}

/** The text, the primer and the hints are HTML. */
export interface Lesson {
    id: string;
    title: string;
    file: string;
    text: string;
    primer: string;
    hints: string[];
    hint_count: number;
    has_solution: boolean;
    has_diagnosis: boolean;
}

export interface StoredFile {
    text: string;
    revision: string;
    copy: string;
}

/** The line is 0 when it is not in the learner's file. */
export interface Mark {
    line: number;
    message: string;
}

export interface Fault extends Mark {
    is_error: boolean;
    html: string;
    related: Mark[];
}

export interface Result {
    passed: boolean;
    outcome: string;
    exit_code: number;
    faults: Fault[];
    tests: {passed: boolean; html: string}[];
    pictures: string;
    counters: string;
    output?: string;
    errors?: string;
    output_is_cut?: boolean;
    trace?: PackedTrace;
}

export type Action = "check" | "run" | "trace";

export function lessonsOf(course: Course): LessonEntry[] {
    return course.chapters.flatMap((chapter) => chapter.lessons);
}

export function lessonPath(id: string, rest: string): string {
    return `lessons/${encodeURIComponent(id)}/${rest}`;
}

export function lessonLink(id: string): string {
    return `#lesson/${encodeURIComponent(id)}`;
}
