// The class at a glance.
import {change} from "../api";
import {button, type Child, element, refill, withCode} from "../dom";
import {moment, span} from "../time";
import {words} from "../words";
import {type Board, nameOf, type Standing, type Student, studentLink} from "./types";

const rowsAtOnce = 150;

function finding(standing?: Pick<Standing, "kind" | "message">): HTMLElement | false {
    return standing !== undefined && standing.kind !== "" &&
        element("span", {class: "finding", title: standing.message},
            element("span", {class: "tag"}, standing.kind), " ", ...withCode(standing.message));
}

function hasFinished(board: Board, student: Student): boolean {
    return board.lessons.every((lesson) => student.lessons[lesson.id]?.done);
}

function studentName(student: Student, key: string): HTMLElement {
    return element("a", {class: "name", href: studentLink(student), "data-key": `${key} ${student.id}`},
        nameOf(student));
}

function lessonCell(student: Student, lesson: Board["lessons"][number]): HTMLElement {
    const standing = student.lessons[lesson.id];
    if (standing === undefined) return element("td", {class: "standing"});
    const label = `${lesson.title}: ${standing.done ? `${words.done}, ` : ""}` +
        words.cellSummary(standing.attempts, standing.hints);
    return element("td", {class: "standing"}, element("a", {
        class: `${standing.done ? "done" : "open"}${student.current === lesson.id ? " current" : ""}`,
        href: studentLink(student, lesson.id), title: label, "aria-label": label, tabindex: "-1",
    }, `${standing.done ? "✓ " : ""}${standing.attempts}`, element("small", {}, "•".repeat(standing.hints))));
}

function row(board: Board, student: Student): HTMLElement {
    const {progress_at, handed_in_at} = student;
    const since = progress_at === null ? words.notStarted
        : hasFinished(board, student) ? words.finished : span(board.now - progress_at);
    return element("tr", {},
        element("th", {scope: "row"},
            element("span", {class: student.is_here ? "dot here" : "dot", title: student.is_here && words.hereNow}),
            studentName(student, "row")),
        ...board.lessons.map((lesson) => lessonCell(student, lesson)),
        element("td", {class: student.is_stuck ? "urgent" : "quiet"}, since),
        element("td", {class: "wide"}, finding(student.lessons[student.current])),
        element("td", {class: student.is_late ? "urgent" : "quiet"},
            handed_in_at !== null && moment(handed_in_at), student.is_late && `, ${words.late}`));
}

function figures(board: Board): HTMLElement[] {
    const count = (test: (student: Student) => boolean): number => board.students.filter(test).length;
    const entries: [number, string][] = [
        [board.students.length, words.students.toLowerCase()],
        [count((student) => student.is_here), words.hereNow],
        [count((student) => hasFinished(board, student)), words.finished],
        [count((student) => student.handed_in_at !== null), words.haveHandedIn],
        [board.waiting, words.inQueue],
    ];
    return entries.map(([number, label]) => element("p", {}, element("b", {}, String(number)), label));
}

function mistakes(board: Board): Child[] {
    const title = (id: string): string => board.lessons.find((lesson) => lesson.id === id)?.title ?? id;
    return [
        element("h2", {}, words.mistakes),
        board.mistakes.length === 0 && element("p", {class: "quiet"}, words.noMistakes),
        ...board.mistakes.map((mistake) => element("div", {class: "card"},
            element("b", {}, title(mistake.lesson)), finding(mistake),
            element("small", {}, words.metBy(mistake.students, mistake.still)))),
    ];
}

export class BoardScreen {
    readonly root: HTMLElement;
    private readonly search =
        element("input", {type: "search", placeholder: words.findStudent, "aria-label": words.findStudent});
    private readonly figures = element("div", {class: "figures"});
    private readonly table = element("div", {class: "class-table"});
    private readonly aside = element("aside");
    private rows = rowsAtOnce;

    constructor(private board: Board, private readonly refresh: () => Promise<void>) {
        const hide = element("input", {type: "checkbox"});
        this.root = element("main", {class: "board"},
            element("section", {}, this.figures,
                element("div", {class: "choices"}, this.search, element("label", {}, hide, words.hideNames)),
                this.table, element("p", {class: "quiet"}, words.cellLegendOnBoard)),
            this.aside);
        hide.addEventListener("change", () => this.root.classList.toggle("nameless", hide.checked));
        this.search.addEventListener("input", () => this.show(this.board));
        this.show(board);
    }

    show(board: Board): void {
        this.board = board;
        const wanted = this.search.value.trim().toLowerCase();
        const students = board.students.filter(({id, name}) => `${id} ${name}`.toLowerCase().includes(wanted));
        const unseen = students.length - this.rows;
        const heading = (text: string): HTMLElement => element("th", {scope: "col"}, text);
        const showMore = (): void => {
            this.rows += rowsAtOnce;
            this.show(this.board);
        };
        refill(this.figures, ...figures(board));
        refill(this.table,
            element("table", {},
                element("thead", {}, element("tr", {}, heading(words.student),
                    ...board.lessons.map(({id, title}) => element("th", {scope: "col", class: "standing", title}, id)),
                    ...[words.sinceProgress, words.currentFinding, words.haveHandedIn].map(heading))),
                element("tbody", {}, ...students.slice(0, this.rows).map((student) => row(board, student)))),
            unseen > 0 && button(words.showMore(Math.min(rowsAtOnce, unseen)), showMore, {"data-key": "more"}));
        refill(this.aside, ...this.needs(board), ...mistakes(board));
    }

    /** Those who asked come first, and then whoever has waited longest. */
    private needs(board: Board): Child[] {
        const turn = (student: Student): number => student.help_at ?? board.now + (student.progress_at ?? 0);
        const waiting = board.students.filter((student) => student.help_at !== null || student.is_stuck)
            .sort((left, right) => turn(left) - turn(right));
        const helped = (id: string): Promise<void> => change("POST", "helped", {id}).then(this.refresh);
        return [
            element("h2", {}, words.needsYou),
            waiting.length === 0 && element("p", {class: "quiet"}, words.nobodyIsStuck),
            ...waiting.slice(0, rowsAtOnce).map((student) =>
                element("div", {class: student.help_at === null ? "card need" : "card need error"},
                    button(words.helped, () => helped(student.id), {"data-key": `helped ${student.id}`}),
                    studentName(student, "need"),
                    element("small", {}, `${student.current} · `, student.help_at === null
                        ? words.stuck(span(board.now - (student.progress_at ?? board.now)), student.failures)
                        : words.askedForHelp(span(board.now - student.help_at))),
                    student.help_note && element("q", {}, student.help_note))),
        ];
    }
}
